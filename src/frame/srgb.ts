/** Asking CSS costs a style pass, and a chart may name one colour for each of its points. */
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
  const digits = bytesOf(color).map((byte) => byte.toString(16).padStart(2, "0"));
  return `#${digits.join("")}`;
}

/** Any CSS colour as `rgb()` or `rgba()`, which both Chart.js and Mermaid can compute with. */
export function rgbOf(color: string): string {
  const [bytes, alpha] = [bytesOf(color).join(", "), channelsOf(color)[3]];
  return alpha === undefined ? `rgb(${bytes})` : `rgba(${bytes}, ${alpha})`;
}

function bytesOf(color: string): number[] {
  return [...Uint8ClampedArray.from(channelsOf(color).slice(0, 3), (channel) => channel * 255)];
}

function resolve(color: string): number[] {
  const probe = document.head.appendChild(document.createElement("meta"));
  // In two steps, so that a variable which nothing defines still comes to a colour.
  probe.style.color = color;
  probe.style.color = `color(from ${getComputedStyle(probe).color} srgb r g b / alpha)`;
  const channels = getComputedStyle(probe).color.split(/[ /]+/).slice(1).map(parseFloat);
  probe.remove();
  return channels;
}
