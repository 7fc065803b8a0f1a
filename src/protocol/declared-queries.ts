import * as z from "zod";
import { LIMITS } from "./limits.ts";
import { Query, QueryParams } from "./query.ts";

const QueryName = z.string().min(1).max(LIMITS.columnNameChars);

/** All that one version of a widget may ask of the data, by name. */
export const DeclaredQueries = z.record(QueryName, Query);
export type DeclaredQueries = z.infer<typeof DeclaredQueries>;

export const QueryCall = z
  .strictObject({
    name: QueryName.describe("One of the queries that the widget declares."),
    params: QueryParams.optional().describe("Those that the query does not take are ignored."),
  })
  .meta({ id: "QueryCall" });
export type QueryCall = z.infer<typeof QueryCall>;
