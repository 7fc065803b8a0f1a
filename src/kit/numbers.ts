import { type Cell, cellText } from "./rows.ts";

export interface NumberStyle {
  prefix?: string;
  suffix?: string;
  locale?: string;
}

export const MISSING = "–";

export const COMPACT = { notation: "compact", maximumFractionDigits: 0 } as const;

const FIGURE = /^([-+]?)\p{Sc}?(-?[\d.,]*\d(?:e[-+]?\d+)?) ?([kKMB]\b)?[ %°\p{Sc}a-zA-Z/]{0,5}$/u;
const MAGNITUDES: Record<string, number> = { k: 1e3, K: 1e3, M: 1e6, B: 1e9 };

/** The value of a cell such as `-$1,200`, `12%` or `3.4M`, or NaN if it holds none. */
export function toNumber(cell: Cell): number {
  // Past this bound, sums and axes would overflow.
  if (typeof cell === "number") return Math.abs(cell) < 1e300 ? cell : NaN;
  const [, sign, digits = "", magnitude = ""] = FIGURE.exec(cellText(cell).replace("−", "-")) ?? [];
  // A comma groups thousands, unless it can only be a decimal comma: 1,5 or 1.200,50.
  const plain = /(,\d\d?|^0,\d+)$/.test(digits)
    ? digits.replaceAll(".", "").replace(",", ".")
    : digits.replaceAll(",", "");
  return toNumber(Number(`${sign}${plain}`) * (MAGNITUDES[magnitude] ?? 1));
}

/** Formats a value with its sign ahead of the prefix: `−$1,200`. */
export function formatter(
  { prefix = "", suffix = "", locale }: NumberStyle,
  options?: Intl.NumberFormatOptions,
): (value: number) => string {
  const usual = new Intl.NumberFormat(locale, {
    maximumFractionDigits: 2,
    maximumSignificantDigits: 3,
    roundingPriority: "morePrecision",
    ...options,
  });
  return (value) => {
    if (!Number.isFinite(value)) return MISSING;
    const size = Math.abs(value);
    const extreme = size >= 1e15 || (size > 0 && size < 1e-6);
    const digits = extreme ? (+size.toPrecision(6)).toExponential() : usual.format(size);
    return (value < 0 ? "−" : "") + prefix + digits + suffix;
  };
}

/** The least and the greatest of the values that are present, or of 0 and 1 if none is. */
export function extent(values: readonly number[]): [number, number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return low > high ? [0, 1] : [low, high];
}
