import { formatter } from "../../kit/numbers.ts";

export const inDollars = (micros: number) => micros / 1_000_000;

const cents = formatter(
  { prefix: "$" },
  { minimumFractionDigits: 2, maximumSignificantDigits: undefined, roundingPriority: "auto" },
);
const fractions = formatter({ prefix: "$" }, { maximumSignificantDigits: 2 });

/** A cost below a cent is not shown as nothing. */
export const money = (usd: number) => (usd > 0 && usd < 0.01 ? fractions(usd) : cents(usd));

export const count = formatter({});

export const percent = (share: number) => `${count(Math.round(share * 1000) / 10)}%`;

export function Time({ at, precise }: { at: number; precise?: boolean }) {
  const time = new Date(at);
  const timeStyle = precise ? "short" : undefined;
  return (
    <time dateTime={time.toISOString()}>
      {time.toLocaleString(undefined, { dateStyle: "medium", timeStyle })}
    </time>
  );
}
