import type { DeclaredQueries, QueryCall } from "../../protocol/declared-queries.ts";
import { QUERIES_TYPE } from "../../protocol/libraries.ts";
import { elementsOf } from "../../protocol/markup.ts";
import type { OfflineWidget } from "../../protocol/offline.ts";
import { QueryParams, type QueryResult } from "../../protocol/query.ts";
import {
  paramsFrom,
  paramsOf,
  plainCall,
  queryNamed,
  SAVED_INPUTS,
} from "../../protocol/query-calls.ts";
import { elementsIn, initialValues } from "./controls.ts";

/**
 * The results that a widget asks for when it opens. A query whose parameters only a script gives,
 * as in a drill-down, is left out: without them it would give every row.
 */
export async function firstViewOf(
  { code, state }: Pick<OfflineWidget, "code" | "state">,
  run: (call: QueryCall) => Promise<QueryResult>,
): Promise<OfflineWidget["results"]> {
  const page = elementsOf(code.includes(QUERIES_TYPE) ? code : "");
  const script = elementsIn(page, "script").find(
    ({ attributes }) => attributes.type === QUERIES_TYPE,
  );
  if (!script) return undefined;
  const declared: DeclaredQueries = JSON.parse(script.text);
  const values = initialValues(page);
  const results: Record<string, QueryResult> = {};

  async function keep(name: string): Promise<QueryResult> {
    const call = plainCall(queryNamed(declared, name), { name, params: paramsFrom(values) });
    const key = JSON.stringify(call);
    results[key] ??= await run(call);
    return results[key];
  }

  // Lists come first, since one with no options of its own begins at its query's first value.
  for (const { attributes } of elementsIn(page, "select")) {
    const { name = "", query, column } = attributes;
    if (!query) continue;
    const { columns, rows } = await keep(query);
    const cells = rows.map((row) => row[column ?? columns[0]?.name ?? ""] ?? "");
    values[name] ??= cells.map(String).find(Boolean) ?? null;
  }
  for (const [name, value] of Object.entries(savedValues(state))) {
    if (Object.hasOwn(values, name)) values[name] = value;
  }
  const figures = elementsIn(page, "v-chart", "v-table", "v-metric");
  for (const [name, query] of Object.entries(declared)) {
    const isDrawn = figures.some(({ attributes }) => attributes.query === name);
    if (isDrawn || paramsOf(query).every((param) => Object.hasOwn(values, param))) await keep(name);
  }
  return results;
}

/** Widget code can store anything under that key. */
function savedValues({ local }: OfflineWidget["state"]): QueryParams {
  try {
    return QueryParams.parse(JSON.parse(String(new Map(local).get(SAVED_INPUTS))));
  } catch {
    return {};
  }
}
