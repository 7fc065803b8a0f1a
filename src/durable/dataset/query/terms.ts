import { VitrineError } from "../../../protocol/errors.ts";
import type { ColumnType } from "../../../protocol/files.ts";
import type { Bucket } from "../../../protocol/query.ts";
import { clip } from "../../../protocol/text.ts";
import { columnSql } from "../rows.ts";
import type { StoredTable } from "../tables.ts";

/** A piece of SQL, made only of our own words and of numbers, and what it gives. */
export interface Term {
  sql: string;
  type: ColumnType;
  /** The most decimals that its exact value can have, where that is known. */
  decimals?: number;
}

export function invalidQuery(message: string): VitrineError {
  return new VitrineError("invalid_request", clip(message, 2000));
}

export const isTemporal = (type: ColumnType): boolean => type === "date" || type === "datetime";

const BUCKETS: Record<Bucket, (date: string) => Term> = {
  year: (date) => ({ sql: `substr(${date}, 1, 4)`, type: "text" }),
  quarter: (date) => ({
    sql: `(substr(${date}, 1, 5) || 'Q' || ((substr(${date}, 6, 2) + 2) / 3))`,
    type: "text",
  }),
  month: (date) => ({ sql: `substr(${date}, 1, 7)`, type: "text" }),
  week: (date) => ({ sql: `date(${date}, '-6 days', 'weekday 1')`, type: "date" }),
  day: (date) => ({ sql: `substr(${date}, 1, 10)`, type: "date" }),
  hour: (date) => ({ sql: `strftime('%Y-%m-%dT%H:00', ${date})`, type: "datetime" }),
  weekday: (date) => ({ sql: `((strftime('%w', ${date}) + 6) % 7 + 1)`, type: "number" }),
};

export function columnTerm(table: StoredTable, name: string, bucket?: Bucket): Term {
  const position = table.columns.findIndex((column) => column.name === name.normalize());
  const column = table.columns[position];
  if (!column) {
    const names = JSON.stringify(table.columns.map((other) => other.name));
    throw invalidQuery(
      `The table has no column ${JSON.stringify(name)}. Its columns are ${names}.`,
    );
  }
  const { type, decimals } = column;
  if (!bucket) return { sql: columnSql(position), type, decimals };
  if (!isTemporal(type))
    throw invalidQuery(`${JSON.stringify(name)} is ${type}, and only dates have buckets.`);
  return BUCKETS[bucket](columnSql(position));
}

export function numberTerm(table: StoredTable, name: string): Term {
  const term = columnTerm(table, name);
  if (term.type === "number") return term;
  if (term.type === "boolean") return { ...term, type: "number", decimals: 0 };
  throw invalidQuery(`${JSON.stringify(name)} is ${term.type}, so there is no arithmetic on it.`);
}
