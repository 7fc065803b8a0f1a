/** Red, green and blue from 0 to 255, and alpha from 0 to 1 unless the colour is opaque. */
interface Srgb {
  bytes: number[];
  alpha?: number;
}

const resolved: Record<string, Srgb> = {};

/** Few programs read oklch(), color-mix() or var(). Asking CSS costs a style pass. */
function resolve(color: string): Srgb {
  const probe = document.head.appendChild(document.createElement("meta"));
  // In two steps, so that a variable which nothing defines still comes to a colour.
  probe.style.color = color;
  probe.style.color = `color(from ${getComputedStyle(probe).color} srgb r g b / alpha)`;
  const channels = getComputedStyle(probe).color.split(/[ /]+/).slice(1).map(parseFloat);
  probe.remove();
  const bytes = Uint8ClampedArray.from(channels.slice(0, 3), (channel) => channel * 255);
  return { bytes: [...bytes], alpha: channels[3] };
}

/** For a colour that changes only with the theme: one of the kit's, or one that is computed. */
export function srgbOf(color: string): Srgb {
  // The runtime sets the scheme and the brand in the root's style, so that names the theme.
  const key = color + document.documentElement.style.cssText;
  resolved[key] ??= resolve(color);
  return resolved[key];
}

/** Such a colour as `#rrggbb`. */
export function hexOf(color: string): string {
  const digits = srgbOf(color).bytes.map((byte) => byte.toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}

/** Any CSS colour as it is now, in a form that both Chart.js and Mermaid can compute with. */
export function rgbOf(color: string): string {
  const { bytes, alpha } = resolve(color);
  return alpha === undefined ? `rgb(${bytes.join(", ")})` : `rgba(${bytes.join(", ")}, ${alpha})`;
}
