import type { Column, Table } from "../../protocol/files.ts";
import type { Stored } from "./columns/decide.ts";
import { Summary, shown } from "./columns/summary.ts";
import type { TablePlan } from "./plan.ts";
import { type Cell, type Source, trimmed } from "./read/source.ts";

const SAMPLE_ROWS = 5;

export interface RowWriter {
  add(values: Stored[]): void;
  finish(table: Table): void;
}

/** The second reading of a file, which converts its rows, writes them and sums them up. */
export async function load(
  source: Source,
  plans: TablePlan[],
  writerFor: (plan: TablePlan) => RowWriter,
): Promise<Table[]> {
  const tables: Table[] = [];
  let sheets = 0;

  await source(() => {
    const index = sheets++;
    const plan = plans.find((one) => one.sheet === index);
    if (!plan) return { row() {}, end() {} };
    const { name, findings } = plan;
    const writer = writerFor(plan);
    const columns = plan.columns.map((one) => ({ ...one, summary: new Summary(one.column.type) }));
    const sample: Table["sample"] = [];
    const isKept = plan.lines.filter();
    let rows = 0;

    function row(cells: Cell[], line: number): void {
      if (!isKept(line)) return;
      const values = columns.map(({ position, convert, summary }) => {
        const value = convert(trimmed(cells[position] ?? ""));
        summary.add(value);
        return value;
      });
      if (rows++ < SAMPLE_ROWS)
        sample.push(columns.map(({ column }, at) => shown(values[at] ?? null, column.type)));
      writer.add(values);
    }

    function end(): void {
      const described = columns.map(({ column, summary }) => ({ ...column, ...summary.figures }));
      const table = {
        name,
        rows,
        columns: described,
        sample,
        ...findings,
        notes: [
          ...findings.notes,
          ...described
            .filter(holdsSerialDates)
            .map(
              ({ name }) =>
                `“${name}” seems to hold a spreadsheet's day numbers, and is read as numbers. Format it as dates and save it again.`,
            ),
        ],
      };
      writer.finish(table);
      tables.push(table);
    }

    return { row, end };
  });
  return tables;
}

/** 20,000 and 60,000 are days in 1954 and 2064. */
function holdsSerialDates({ name, type, min, max }: Column): boolean {
  const isNamedAsDate = /(^|[^a-z])(date|datum|fecha)/i.test(name);
  return isNamedAsDate && type === "number" && Number(min) > 20_000 && Number(max) < 60_000;
}
