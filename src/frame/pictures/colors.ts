const resolved: Record<string, number[]> = {};

/** Red, green, blue and alpha from 0 to 1. Few programs read oklch() or color-mix(). */
function channelsOf(color: string): number[] {
  const key = color + document.documentElement.style.cssText;
  if (resolved[key]) return resolved[key];
  const probe = document.head.appendChild(document.createElement("meta"));
  probe.style.color = `color(from ${color} srgb r g b / alpha)`;
  const numbers = getComputedStyle(probe).color.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  probe.remove();
  resolved[key] = numbers.map(Number);
  return resolved[key];
}

/** A colour property as plain hex, with its alpha moved into the matching opacity. */
export function paintOf(property: string, color: string, opacity = 1): Record<string, string> {
  const opacityName = `${property.replace("-color", "")}-opacity`;
  if (/^(none|url|context-)/.test(color)) return { [property]: color, [opacityName]: `${opacity}` };
  const [red = 0, green = 0, blue = 0, alpha = 1] = channelsOf(color);
  const bytes = Uint8ClampedArray.of(red * 255, green * 255, blue * 255);
  const hex = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { [property]: `#${hex}`, [opacityName]: `${alpha * opacity}` };
}
