import { html } from "../../kit/html.ts";
import { type Result, rowsOf } from "../../kit/results.ts";
import { drawTable } from "../../kit/table.ts";
import type { Draft, Surface, Zod } from "../component.ts";
import { title } from "../fields.ts";

const COLUMNS = 6;
const ROWS = 50;

export const description = "A list of records, which the user can sort.";

export function schema(z: Zod) {
  const cell = z.union([z.string().max(300), z.number(), z.null()]);
  return z
    .strictObject({
      title: title(z),
      columns: z.array(z.string().max(120)).min(1).max(COLUMNS),
      rows: z.array(z.array(cell).max(COLUMNS)).max(ROWS).describe("One cell for each column."),
    })
    .refine(({ columns, rows }) => rows.every((row) => row.length === columns.length), {
      path: ["rows"],
      error: "Each row must have exactly one cell for each column.",
    });
}

export function fromResult(result: Result) {
  const [columns, ...rows] = rowsOf(result);
  return { columns, rows };
}

export function view(props: Draft<typeof schema>, { interactive, sort }: Surface) {
  const { title, columns = [], rows = [] } = props;
  const table = drawTable({ label: title, data: [columns, ...rows], sortable: interactive, sort });
  return html`<div class="block-figure">${table}</div>`;
}
