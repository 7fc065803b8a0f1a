import type { ReadOptions, Table } from "../../protocol/files.ts";
import type { Stored } from "./columns/decide.ts";
import { Summary, shown } from "./columns/summary.ts";
import type { TablePlan } from "./plan.ts";
import { Layout } from "./read/layout.ts";
import type { Source } from "./read/source.ts";

const SAMPLE_ROWS = 5;

export interface RowWriter {
  add(values: Stored[]): void;
  finish(table: Table): void;
}

/** The second reading of a file, which converts its rows, writes them and sums them up. */
export async function load(
  source: Source,
  plans: TablePlan[],
  { headerRow }: ReadOptions,
  writerFor: (plan: TablePlan) => RowWriter,
): Promise<Table[]> {
  const tables: Table[] = [];
  let sheets = 0;

  await source((sheet) => {
    const index = sheets++;
    const plan = plans.find((one) => one.sheet === index);
    if (!plan) return { row() {}, end() {} };
    const writer = writerFor(plan);
    const columns = plan.columns.map((one) => ({ ...one, summary: new Summary(one.column.type) }));
    const sample: Table["sample"] = [];
    let rows = 0;

    const layout = new Layout(sheet, headerRow, (cells) => {
      const values = columns.map(({ position, convert, summary }) => {
        const value = convert(cells[position] ?? "");
        summary.add(value);
        return value;
      });
      if (rows++ < SAMPLE_ROWS)
        sample.push(columns.map(({ column }, at) => shown(values[at] ?? null, column.type)));
      writer.add(values);
    });

    function end(): void {
      layout.end();
      const described = columns.map(({ column, summary }) => ({ ...column, ...summary.figures }));
      const table = {
        name: plan?.name ?? "",
        rows,
        columns: described,
        sample,
        notes: plan?.notes ?? [],
      };
      writer.finish(table);
      tables.push(table);
    }

    return { row: (cells, line) => layout.row(cells, line), end };
  });
  return tables;
}
