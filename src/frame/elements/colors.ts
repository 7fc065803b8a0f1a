import { SERIES_HUES } from "../../kit/chart/spec.ts";

const VARIABLES = "text text-muted border bg surface success warning danger".split(" ");

/** Goes through sRGB, because three.js and many colour parsers read neither oklch() nor var(). */
function resolve(name: string): string {
  const probe = document.head.appendChild(document.createElement("meta"));
  probe.style.color = `color(from var(--color-${name}) srgb r g b)`;
  const channels = getComputedStyle(probe).color.split(" ").slice(1, 4);
  probe.remove();
  const bytes = Uint8ClampedArray.from(channels, (channel) => parseFloat(channel) * 255);
  return `#${[...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

/** The theme as hex colours, for canvases. Each property always gives the current theme's. */
export function liveColors() {
  const resolved: Record<string, string> = {};
  // The runtime sets the scheme and the brand in the root's style, so that names the theme.
  const read = (name: string) =>
    (resolved[name + document.documentElement.style.cssText] ??= resolve(name));
  const colors = {
    get series() {
      return SERIES_HUES.map(read);
    },
  };
  for (const name of [...VARIABLES, ...SERIES_HUES]) {
    const property = name.replace("text-", "");
    Object.defineProperty(colors, property, { enumerable: true, get: () => read(name) });
  }
  return colors;
}
