import type { DeclaredQueries } from "../../protocol/declared-queries.ts";
import { isVitrineError } from "../../protocol/errors.ts";
import type { QueryShape } from "../../protocol/query.ts";
import { queryNamed, withColumnsNamed } from "../../protocol/query-calls.ts";
import type { FileShelf } from "../host.ts";
import { ToolError } from "../tool.ts";
import { type QueryUse, queriesIn } from "./markup.ts";

/** The queries that a widget's code declares, if all of them and their uses fit the data. */
export async function checkQueries(code: string, files: FileShelf): Promise<DeclaredQueries> {
  const { declared, uses } = queriesIn(code);
  const problems: string[] = [];
  const names = new Set([...Object.keys(declared), ...uses.map(({ query }) => query)]);
  const checks = Array.from(names, async (name) => {
    try {
      const query = queryNamed(declared, name);
      const shape = await files.check(query);
      const own = uses.filter((use) => use.query === name);
      problems.push(...own.flatMap((use) => missingColumns(use, shape)));
      declared[name] = withColumnsNamed(query, shape);
    } catch (error) {
      if (!isVitrineError(error)) throw error;
      problems.push(`Query ${JSON.stringify(name)}: ${error.message}`);
    }
  });
  await Promise.all(checks);
  if (problems.length > 0) throw new ToolError(problems.join("\n"));
  return declared;
}

function missingColumns({ query, columns }: QueryUse, shape: QueryShape): string[] {
  const given = shape.columns.map(({ name }) => name);
  return columns
    .filter((column) => !given.includes(column))
    .map((column) => `Query "${query}" gives no "${column}". It gives ${JSON.stringify(given)}.`);
}
