import * as z from "zod";
import { DeclaredQueries } from "../../protocol/declared-queries.ts";
import { QUERIES_TYPE } from "../../protocol/libraries.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { elementsOf } from "../../protocol/markup.ts";
import { ToolError } from "../tool.ts";

/** An element that names a query, and perhaps some of its columns. */
export interface QueryUse {
  query: string;
  columns: string[];
}

const BINDABLE = ["v-chart", "v-table", "v-metric", "select"];

/** The queries that a widget's code declares, and the elements that name them. */
export function queriesIn(code: string): { declared: DeclaredQueries; uses: QueryUse[] } {
  const elements = code.includes("query") || code.includes(QUERIES_TYPE) ? elementsOf(code) : [];
  const scripts = elements.filter(
    ({ name, attributes }) => name === "script" && attributes.type === QUERIES_TYPE,
  );
  const uses = elements.flatMap(({ name, attributes: { query, column, columns = column } }) =>
    query && BINDABLE.includes(name) ? { query, columns: columns?.split("|") ?? [] } : [],
  );
  if (scripts.length > 1) throw new ToolError(`Declare all queries in one ${QUERIES_TYPE} script.`);
  return { declared: scripts[0] ? parseDeclaration(scripts[0].text) : {}, uses };
}

function parseDeclaration(json: string): DeclaredQueries {
  if (json.length > LIMITS.declaredQueriesChars) {
    throw new ToolError(`The queries may have at most ${LIMITS.declaredQueriesChars} characters.`);
  }
  const { data, error } = DeclaredQueries.safeParse(parseJson(json));
  if (error) throw new ToolError(`The queries are not valid.\n${z.prettifyError(error)}`);
  if (Object.keys(data).length <= LIMITS.queriesPerWidget) return data;
  throw new ToolError(`A widget may declare at most ${LIMITS.queriesPerWidget} queries.`);
}

function parseJson(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new ToolError(`The queries are not valid JSON: ${(error as Error).message}`);
  }
}
