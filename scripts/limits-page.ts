import { readFileSync, writeFileSync } from "node:fs";
import { LIMITS } from "../src/protocol/limits.ts";
import { fromRoot } from "./root.ts";

const INTRODUCTION = `# Limits

<!-- Written by \`node scripts/limits-page.ts\`. Change src/protocol/limits.ts, and run that. -->

These are all the limits in \`src/protocol/limits.ts\`. Bytes are those of UTF-8, a KB is 1,024 of
them, and characters are UTF-16 units. The operator can change a tenant's allowance, as
[Budgets](budgets.md) describes. The rest are changed in that file.
`;

type Units = [size: number, name: string][];

const TIME: Units = [
  [86_400_000, "d"],
  [3_600_000, "h"],
  [60_000, "min"],
  [1000, "s"],
  [1, "ms"],
];

/** By a word in the limit's name, largest first. */
const UNITS: [RegExp, Units][] = [
  [
    /bytes/i,
    [
      [2 ** 30, "GB"],
      [2 ** 20, "MB"],
      [2 ** 10, "KB"],
      [1, "bytes"],
    ],
  ],
  [/Ms$/, TIME],
  [/Seconds$/, TIME.map(([size, name]) => [size / 1000, name])],
  [/Chars/, [[1, "characters"]]],
  [/Usd$/, [[1, "dollars"]]],
];

/** A comment on a line of its own heads a group, and one after a limit is its note. */
export function limitsPage(): string {
  const source = readFileSync(fromRoot("src/protocol/limits.ts"), "utf8");
  const lines = source.matchAll(/^ {2}(?:\/\/ (.+)|(\w+): .+?,(?: \/\/ (.+))?)$/gm);
  const rows = Array.from(lines, ([, heading, name = "", note = ""]) =>
    heading
      ? `\n## ${heading}\n\n| Limit | Value | Note |\n|---|---|---|`
      : `| \`${name}\` | ${inUnits(name as keyof typeof LIMITS)} | ${note} |`,
  );
  return `${INTRODUCTION}${rows.join("\n")}\n`;
}

function inUnits(limit: keyof typeof LIMITS): string {
  const value = LIMITS[limit];
  const units = UNITS.find(([word]) => word.test(limit))?.[1];
  const [size, name] = units?.find(([size]) => value % size === 0) ?? [1, ""];
  return `${(value / size).toLocaleString("en")} ${name}`.trim();
}

if (import.meta.main) writeFileSync(fromRoot("docs/limits.md"), limitsPage());
