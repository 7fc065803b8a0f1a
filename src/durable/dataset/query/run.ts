import { LIMITS } from "../../../protocol/limits.ts";
import type { Query, QueryParams, QueryResult } from "../../../protocol/query.ts";
import type { Stored } from "../columns/decide.ts";
import { valueFrom } from "../columns/summary.ts";
import type { StoredTable } from "../tables.ts";
import { compile } from "./compile.ts";

export interface RunOptions {
  params?: QueryParams;
  /** Tighter bounds than the usual ones. */
  maxRows?: number;
  maxChars?: number;
}

export function run(
  sql: SqlStorage,
  query: Query,
  table: StoredTable,
  options: RunOptions,
): QueryResult {
  const { params, maxRows = LIMITS.queryRows, maxChars = LIMITS.queryResultChars } = options;
  const compiled = compile(query, table, params);
  const { columns } = compiled.shape;
  const limit = Math.min(query.limit ?? maxRows, maxRows);
  const cursor = sql.exec(`${compiled.sql} LIMIT ?`, ...compiled.bindings, limit + 1);

  const rows: QueryResult["rows"] = [];
  let chars = 0;
  for (const values of cursor.raw<Stored[]>()) {
    const row = Object.fromEntries(
      columns.map(({ name, type }, at) => [name, valueFrom(values[at] ?? null, type)]),
    );
    chars += JSON.stringify(row).length;
    if (rows.length === limit || chars > maxChars) return { columns, rows, truncated: true };
    rows.push(row);
  }
  return { columns, rows, truncated: false };
}
