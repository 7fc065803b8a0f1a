export type Cell = string | number | null | undefined;

/** Tabular data. The first row holds the column names. */
export type Rows = readonly (readonly Cell[])[];

/** Rows as people and models write them: as text, as arrays, or as one object a row. */
export type RowSource = string | Rows | readonly Record<string, Cell>[];

/** Given bars between cells, models sometimes add the outer bars and the rule of Markdown. */
function withoutMarkdown(text: string): string {
  const bare = text.replace(/^(.*\n)(?=.*--)[ |:-]+(\n|$)/, "$1");
  return /^\|.*\| *(\n|$)/.test(text) ? bare.replace(/^ *\||\| *$/gm, "") : bare;
}

/** Reads CSV. The separator is a bar or a tab if the header has one, and otherwise a comma. */
function parseRows(source: string): string[][] {
  const text = withoutMarkdown(source.trimStart());
  const separator = /^[^\n]*?([|\t])/.exec(text)?.[1] ?? ",";
  const cells = new RegExp(
    ` *(?:"((?:[^"]|"")*)" *|([^${separator}\\n]*))([${separator}]|\\r?\\n|$)`,
    "g",
  );
  const rows: string[][] = [];
  let row: string[] = [];
  for (const [, quoted, plain = "", end] of text.matchAll(cells)) {
    row.push(quoted?.replaceAll('""', '"') ?? plain.trim());
    if (end === separator) continue;
    if (row.some(Boolean)) rows.push(row);
    row = [];
  }
  return rows;
}

export function toRows(source: RowSource): Rows {
  if (typeof source === "string") return parseRows(source);
  if (source.every(Array.isArray)) return source as Rows;
  const records = source as Record<string, Cell>[];
  const names = [...new Set(records.flatMap(Object.keys))];
  return [names, ...records.map((record) => names.map((name) => record[name]))];
}

export const cellText = (cell: Cell): string => `${cell ?? ""}`;
