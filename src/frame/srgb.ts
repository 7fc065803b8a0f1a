const resolved: Record<string, number[]> = {};

/** Red, green, blue and alpha from 0 to 1. Few programs read oklch(), color-mix() or var(). */
export function channelsOf(color: string): number[] {
  // The runtime sets the scheme and the brand in the root's style, so that names the theme.
  const key = color + document.documentElement.style.cssText;
  resolved[key] ??= resolve(color);
  return resolved[key];
}

/** Any CSS colour as `#rrggbb`, in the current theme. */
export function hexOf(color: string): string {
  const bytes = Uint8ClampedArray.from(channelsOf(color).slice(0, 3), (channel) => channel * 255);
  return `#${[...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

function resolve(color: string): number[] {
  const probe = document.head.appendChild(document.createElement("meta"));
  probe.style.color = `color(from ${color} srgb r g b / alpha)`;
  const channels = getComputedStyle(probe).color.split(/[ /]+/).slice(1).map(parseFloat);
  probe.remove();
  return channels;
}
