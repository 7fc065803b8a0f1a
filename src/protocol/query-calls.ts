// What the server and a widget's frame both know about calling a declared query.
import type { DeclaredQueries, QueryCall } from "./declared-queries.ts";
import { VitrineError } from "./errors.ts";
import type { Query, QueryParams, QueryShape } from "./query.ts";

/** The key of `localStorage` under which the kit remembers a widget's controls. */
export const SAVED_INPUTS = "vitrine:inputs";

export function queryNamed(declared: DeclaredQueries, name: string): Query {
  const query = Object.hasOwn(declared, name) ? declared[name] : undefined;
  if (query) return query;
  throw new VitrineError("invalid_request", `The widget declares no query "${name}".`);
}

export function paramsOf({ where = [] }: Query): string[] {
  return [...new Set(where.flatMap(({ param }) => param ?? []))];
}

/** A call with only the parameters that have an effect, so that equal calls are equal as JSON. */
export function plainCall(query: Query, { name, params = {} }: QueryCall): QueryCall {
  const given = paramsOf(query)
    .filter((param) => Object.hasOwn(params, param))
    .map((param) => [param, params[param] ?? ""] as const);
  return { name, params: Object.fromEntries(given.filter(([, value]) => value !== "")) };
}

/** A box that is not ticked, or a list with nothing chosen, filters nothing. */
export function paramsFrom(controls: QueryParams): QueryParams {
  const all = Object.entries(controls);
  return Object.fromEntries(all.filter(([, value]) => value !== false && String(value) !== ""));
}

/** "Every column" must not come to mean more when a wider table takes this one's name. */
export function withColumnsNamed(query: Query, { columns }: QueryShape): Query {
  const isSummary = query.groupBy?.length || query.measures?.length;
  return isSummary ? query : { ...query, columns: columns.map(({ name }) => name) };
}
