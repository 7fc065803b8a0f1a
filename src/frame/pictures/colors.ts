import { hexOf, srgbOf } from "../srgb.ts";

/** A colour property as plain hex, with its alpha moved into the matching opacity. */
export function paintOf(property: string, color: string, opacity = 1): Record<string, string> {
  const opacityName = `${property.replace("-color", "")}-opacity`;
  if (/^(none|url|context-)/.test(color)) return { [property]: color, [opacityName]: `${opacity}` };
  const { alpha = 1 } = srgbOf(color);
  return { [property]: hexOf(color), [opacityName]: `${alpha * opacity}` };
}
