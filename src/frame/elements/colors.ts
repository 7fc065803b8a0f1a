import { SERIES_HUES } from "../../kit/chart/spec.ts";
import { hexOf } from "../srgb.ts";

const VARIABLES = "text text-muted border bg surface success warning danger".split(" ");

const read = (name: string) => hexOf(`var(--color-${name})`);

/** The theme as hex colours, for canvases. Each property always gives the current theme's. */
export function liveColors() {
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
