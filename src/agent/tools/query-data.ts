import { isVitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { Query } from "../../protocol/query.ts";
import { quoteData } from "../quoting.ts";
import { defineTool, lenient, ToolError } from "../tool.ts";

const BOUNDS = { maxRows: LIMITS.queryRowsForModel, maxChars: LIMITS.queryResultCharsForModel };

const { columns, where, groupBy, measures, orderBy, limit } = Query.shape;

export const queryData = defineTool({
  name: "query_data",
  description: `Queries a table of an attached file, over all of its rows. Give groupBy and measures for a summary, or columns to list rows. You get at most ${BOUNDS.maxRows} rows.`,
  input: Query.extend({
    columns: lenient(columns),
    where: lenient(where),
    groupBy: lenient(groupBy),
    measures: lenient(measures),
    orderBy: lenient(orderBy),
    limit: lenient(limit),
  }),
  open: ({ files, output }) => ({
    async run(query) {
      if (query.where?.some(({ param }) => param)) {
        throw new ToolError("Only a widget's queries have parameters. Give each filter a value.");
      }
      output.emit({ type: "status", data: { text: "Querying the data…" } });
      try {
        const { columns, rows, truncated } = await files.query(query, BOUNDS);
        const names = columns.map(({ name }) => name);
        const lists = rows.map((row) => names.map((name) => row[name]));
        return {
          result: { text: quoteData("query_result", { columns: names, rows: lists, truncated }) },
        };
      } catch (error) {
        throw isVitrineError(error) ? new ToolError(error.message) : error;
      }
    },
  }),
});
