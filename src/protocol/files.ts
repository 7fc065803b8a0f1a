import * as z from "zod";

export const ColumnType = z.enum(["text", "number", "boolean", "date", "datetime"]);
export type ColumnType = z.infer<typeof ColumnType>;

const Value = z.union([z.string(), z.number(), z.boolean()]).nullable();

/** What a file cannot say for itself. */
export const ReadOptions = z.object({
  encoding: z.string().max(40).optional().describe("Such as `windows-1252`. By default, UTF-8."),
  dateOrder: z.enum(["dmy", "mdy"]).optional().describe("Where no date settles it."),
  decimal: z.enum(["point", "comma"]).optional().describe("Where no number settles it."),
  strays: z
    .enum(["empty", "text"])
    .optional()
    .describe("Whether a few words among numbers or dates count as empty, or make it all text."),
  blanks: z
    .enum(["above", "empty"])
    .optional()
    .describe("Whether blanks in the leading columns take the value above them."),
  totals: z
    .enum(["certain", "likely", "none"])
    .optional()
    .describe(
      "Which rows to leave out as totals. By default the certain ones, and it asks of others.",
    ),
  headerRow: z.coerce.number().int().min(0).optional().describe("Counts from 1; 0 means none."),
});
export type ReadOptions = z.infer<typeof ReadOptions>;

export const Question = z.object({
  option: z.enum(["dateOrder", "decimal", "strays", "blanks", "totals"]),
  text: z.string(),
  answers: z.array(z.object({ value: z.string(), label: z.string() })),
});
export type Question = z.infer<typeof Question>;

export const Column = z.object({
  name: z.string(),
  type: ColumnType,
  empty: z.int().describe("How many rows have no value."),
  min: Value.optional(),
  max: Value.optional(),
  decimals: z.int().optional().describe("The most that any value has."),
  unit: z.string().optional().describe("The currency or percent sign that its numbers carry."),
  distinct: z.int().optional().describe("Absent when there are very many."),
  common: z.array(z.object({ value: z.string(), rows: z.int() })).optional(),
  format: z.string().optional().describe("How the file writes it, which a replacement inherits."),
  question: Question.optional().describe("Until it is answered, the column is as written."),
});
export type Column = z.infer<typeof Column>;

export const Table = z
  .object({
    name: z.string(),
    rows: z.int(),
    columns: z.array(Column),
    sample: z.array(z.array(Value)).describe("The first few rows, with long values cut short."),
    notes: z.array(z.string()).describe("Whatever was set aside or changed in reading it."),
    totalsLeftOut: z.int().optional().describe("How many rows were taken for totals."),
    question: Question.optional().describe("Until it is answered, the rows in doubt are kept."),
  })
  .meta({ id: "Table" });
export type Table = z.infer<typeof Table>;

/** A file as a turn names it. */
export const FileLabel = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(["tables", "image", "pdf"]),
});
export type FileLabel = z.infer<typeof FileLabel>;

export const Attachment = FileLabel.extend({
  revision: z.string().describe("It changes when the file is replaced or read again."),
  mediaType: z.string(),
  bytes: z.int(),
  tokens: z.int().optional().describe("For an image or a PDF, the most that it costs to send."),
  options: ReadOptions,
  tables: z.array(Table),
}).meta({ id: "Attachment" });
export type Attachment = z.infer<typeof Attachment>;
