import { LIMITS } from "../../../protocol/limits.ts";
import type { Group, Query, QueryParams, QueryShape } from "../../../protocol/query.ts";
import { rowsTable } from "../rows.ts";
import type { StoredTable } from "../tables.ts";
import { type Condition, conditionOf } from "./filters.ts";
import { measureName, measureTerm } from "./measures.ts";
import { columnTerm, invalidQuery, type Term } from "./terms.ts";

type Output = Term & { name: string };

/** One SELECT that scans one table and sorts at most twice. The caller adds its LIMIT. */
export function compile(
  query: Query,
  table: StoredTable,
  params: QueryParams = {},
): Condition & { shape: QueryShape } {
  const { where = [], groupBy = [], measures = [] } = query;
  const groups = groupBy.map((group) => groupOf(table, group));
  const measured = measures.map((one) => ({ ...measureTerm(table, one), name: measureName(one) }));
  const isSummary = groups.length + measured.length > 0;
  const outputs = isSummary ? [...groups, ...measured] : listedColumns(query, table);

  const names = outputs.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  if (repeated)
    throw invalidQuery(
      `The result would have ${JSON.stringify(repeated)} twice. Rename one with \`as\`.`,
    );
  if (isSummary && query.columns?.some((name) => !names.includes(name))) {
    throw invalidQuery("`columns` lists rows. With groupBy or measures, leave it out.");
  }

  const conditions = where.flatMap((filter) => conditionOf(table, filter, params) ?? []);
  const groupNumbers = groups.map((_, index) => index + 1);
  // Ties fall in a fixed order, so that a limit always cuts at the same row.
  const order = [
    ...orderOf(query, table, isSummary && names),
    ...(isSummary ? groupNumbers : ["rowid"]),
  ];
  const clause = (word: string, terms: (string | number)[], separator = ", ") =>
    terms.length > 0 ? `${word} ${terms.join(separator)}` : "";
  return {
    sql: [
      clause(
        "SELECT",
        outputs.map(({ sql }) => sql),
      ),
      `FROM ${rowsTable(table.id)}`,
      clause(
        "WHERE",
        conditions.map(({ sql }) => `(${sql})`),
        " AND ",
      ),
      clause("GROUP BY", groupNumbers),
      clause("ORDER BY", order),
    ].join(" "),
    bindings: conditions.flatMap(({ bindings }) => bindings),
    shape: {
      columns: outputs.map(({ name, type }) => ({ name, type })),
      params: [...new Set(where.flatMap(({ param }) => param ?? []))],
    },
  };
}

function groupOf(table: StoredTable, group: Group): Output {
  const { column, bucket, as } = typeof group === "string" ? { column: group } : group;
  return { ...columnTerm(table, column, bucket), name: as ?? column };
}

function listedColumns({ columns }: Query, table: StoredTable): Output[] {
  const names = columns?.length ? columns : table.columns.map(({ name }) => name);
  if (names.length > LIMITS.queryColumns) {
    throw invalidQuery(
      `The table has ${names.length} columns. Name at most ${LIMITS.queryColumns} in \`columns\`.`,
    );
  }
  return names.map((name) => groupOf(table, name));
}

/** Rows can be ordered by any column, and a summary only by what it gives. */
function orderOf({ orderBy = [] }: Query, table: StoredTable, summary: string[] | false): string[] {
  return orderBy.map((order) => {
    const { column, direction } = typeof order === "string" ? { column: order } : order;
    if (summary && !summary.includes(column)) {
      throw invalidQuery(
        `The result has no ${JSON.stringify(column)} to order by. It has ${JSON.stringify(summary)}.`,
      );
    }
    const key = summary ? summary.indexOf(column) + 1 : columnTerm(table, column).sql;
    return `${key} ${direction === "desc" ? "DESC" : "ASC"} NULLS LAST`;
  });
}
