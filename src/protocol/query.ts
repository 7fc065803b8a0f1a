import * as z from "zod";
import { ColumnType } from "./files.ts";
import { LIMITS } from "./limits.ts";

const Name = z.string().min(1).max(LIMITS.columnNameChars);
const Scalar = z.union([z.string().max(LIMITS.queryValueChars), z.number(), z.boolean()]);
const Value = z.union([Scalar, z.array(Scalar).max(LIMITS.queryListValues)]);
const Arithmetic = z.string().min(1).max(LIMITS.queryExpressionChars);

const Bucket = z
  .enum(["year", "quarter", "month", "week", "day", "hour", "weekday"])
  .describe(
    "For dates. They read 2026, 2026-Q1, 2026-03, the week's Monday, 2026-03-01, 2026-03-01T09:00, and 1 (Monday) to 7.",
  );
export type Bucket = z.infer<typeof Bucket>;

const Filter = z.strictObject({
  column: Name,
  bucket: Bucket.optional(),
  op: z
    .enum(["eq", "ne", "lt", "lte", "gt", "gte", "in", "notIn", "contains", "empty", "notEmpty"])
    .default("eq"),
  value: Value.optional().describe("A list for in and notIn. Dates as 2026-03-01, or 2026-03."),
  param: Name.optional().describe("In a widget's query: the parameter that gives the value."),
});
export type Filter = z.infer<typeof Filter>;

const Group = z.union([
  Name,
  z.strictObject({ column: Name, bucket: Bucket.optional(), as: Name.optional() }),
]);
export type Group = z.infer<typeof Group>;

const Measure = z.strictObject({
  op: z.enum(["sum", "count", "countDistinct", "avg", "min", "max", "ratio"]),
  column: Name.optional().describe("Without one, count counts rows."),
  expression: Arithmetic.optional().describe(
    'In place of column: + - * / ( ) on numbers and columns, as in units * "Unit price".',
  ),
  per: Arithmetic.optional().describe("For ratio: the sum is divided by the sum of this."),
  as: Name.optional().describe("Its name in the result. By default op_column, or op."),
});
export type Measure = z.infer<typeof Measure>;

const Order = z.union([
  Name,
  z.strictObject({ column: Name, direction: z.enum(["asc", "desc"]).default("asc") }),
]);

const few = <Item extends z.ZodType>(item: Item) => z.array(item).max(LIMITS.queryTerms).optional();

/** One pass over one table. It has no joins and no nesting, so no query can run away. */
export const Query = z.strictObject({
  table: Name,
  columns: z
    .array(Name)
    .max(LIMITS.queryColumns)
    .optional()
    .describe("To list rows, in place of groupBy and measures. By default, every column."),
  where: few(Filter).describe("All must hold."),
  groupBy: few(Group),
  measures: few(Measure),
  orderBy: few(Order).describe("By names in the result. By default, by the groups."),
  limit: z.int().min(1).max(LIMITS.queryRows).optional(),
});
export type Query = z.infer<typeof Query>;

/** Values are bound, never spliced. One that is absent, `null` or `""` drops its filter. */
export const QueryParams = z.record(Name, Value.nullable());
export type QueryParams = z.infer<typeof QueryParams>;

/** What a query gives and takes, whatever the rows are. */
export const QueryShape = z.object({
  columns: z.array(z.object({ name: z.string(), type: ColumnType })),
  params: z.array(z.string()),
});
export type QueryShape = z.infer<typeof QueryShape>;

export const QueryResult = z
  .object({
    columns: QueryShape.shape.columns,
    rows: z.array(z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]).nullable())),
    truncated: z.boolean().describe("More rows match than are given."),
  })
  .meta({ id: "QueryResult" });
export type QueryResult = z.infer<typeof QueryResult>;
