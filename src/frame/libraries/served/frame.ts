// The files in this folder are appended to our copies of the libraries, so a widget that uses none
// does not pay for them. This one is what they know of the frame that they run in.

type Named = Record<"text" | "muted" | "border" | "bg" | "surface" | "accent", string>;

interface Vitrine {
  colors: Named & { series: string[] };
  /** Work that the runtime waits for before it reports how the widget rendered. */
  pending?: Promise<unknown>[];
}

export const { vitrine } = globalThis as unknown as { vitrine: Vitrine };

export const fontFamily = (): string => getComputedStyle(document.body).fontFamily;

export function delayReport(work: Promise<unknown>): void {
  vitrine.pending ??= [];
  vitrine.pending.push(work.catch(() => {}));
}

/** Whether a string is a colour that only CSS understands. */
export function needsCss(value: unknown): value is string {
  return typeof value === "string" && /^\s*(var\(--(?!font)|light-dark\(|color-mix\()/.test(value);
}
