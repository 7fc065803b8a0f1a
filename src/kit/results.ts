import type { Cell, Rows } from "./rows.ts";

/** What a query gives. */
export interface Result {
  columns: { name: string }[];
  rows: Record<string, Cell | boolean>[];
}

export function rowsOf({ columns, rows }: Result, names = columns.map(({ name }) => name)): Rows {
  const cell = (value: Cell | boolean) => (typeof value === "boolean" ? String(value) : value);
  return [names, ...rows.map((row) => names.map((name) => cell(row[name])))];
}

/** The name of the group of rows that have no value. */
export const labelOf = (cell: Cell): string => `${cell ?? "—"}`;

/** Turns rows of label, series and value into one row for each label, and a column for each series. */
export function pivot([header = [], ...rows]: Rows): Rows {
  const { compare } = new Intl.Collator("en", { numeric: true });
  // Sorted, so that a series keeps its colour when a filter changes which comes first.
  const names = [...new Set(rows.map(([, series]) => series))].sort((a, b) =>
    compare(labelOf(a), labelOf(b)),
  );
  const byLabel = Map.groupBy(rows, ([label]) => label);
  return [
    [header[0], ...names.map(labelOf)],
    ...Array.from(byLabel, ([label, group]) => {
      const values = new Map(group.map(([, series, value]) => [series, value]));
      return [label, ...names.map((name) => values.get(name) ?? null)];
    }),
  ];
}
