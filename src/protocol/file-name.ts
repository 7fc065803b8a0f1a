/** Few enough that any letters fit the 255 bytes that file systems allow. */
const NAME_LETTERS = 60;

/** @example fileNameOf("Q3: sales / region", "svg") // "Q3 sales region.svg" */
export function fileNameOf(title: string, extension: string): string {
  const words = title.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, " ").trim();
  return `${[...words].slice(0, NAME_LETTERS).join("").trim() || "widget"}.${extension}`;
}
