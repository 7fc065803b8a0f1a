import * as fc from "fast-check";

export const SEEDED = { seed: 20270102, numRuns: 300 };

/** Places to cut a text at; `cutAt` wraps them into its length. */
export const cuts = fc.array(fc.nat(), { maxLength: 30 });

export function cutAt(text, places) {
  const ends = places.map((place) => place % (text.length + 1)).sort((a, b) => a - b);
  return [...ends, text.length].map((end, index) => text.slice(ends[index - 1] ?? 0, end));
}
