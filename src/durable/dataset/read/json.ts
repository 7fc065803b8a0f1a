import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../protocol/text.ts";
import { type Json, readJson } from "./json-values.ts";
import { type Cell, pastLimit, type RowSink, type Sheet, type Source } from "./source.ts";
import { textOf } from "./text.ts";

/** Each list of records is a table, wherever it stands. JSON Lines is one such list. */
export async function jsonSource(file: Blob, encoding?: string): Promise<Source> {
  const { value: beginning = "" } = await textOf(file, encoding).next();
  const oneOnEachLine = /^\s*\{[^\n]*\}[ \t\r]*\n\s*\{/.test(beginning);

  return async (open) => {
    const paths: string[] = [];
    let table: RecordSink | undefined;
    const onRecord = (record: Json, path: string): void => {
      if (!table || path !== paths.at(-1)) {
        table?.end();
        table = new RecordSink(open, path || undefined);
        paths.push(path);
      }
      table.add(record);
    };

    const rest = await readJson(textOf(file, encoding), onRecord, oneOnEachLine);
    if (!table) for (const record of recordsIn(rest)) onRecord(record, "");
    else if (rest instanceof Map) {
      const others = leavesOf(rest).filter(([name]) => !paths.includes(name));
      const listed = clip(others.map(([name, cell]) => `${name}: ${cell}`).join(", "), 300);
      if (listed) table.notes.push(`Fields outside the list are not in the table: ${listed}`);
    }
    table?.end();
  };
}

/** An object with no list of records in it holds columns, or records by key, or is one record. */
function recordsIn(json: Json): Json[] {
  if (!(json instanceof Map)) return [];
  const entries = [...json];
  const columns = entries.flatMap(([name, value]) => {
    if (Array.isArray(value)) return [{ name, values: value }];
    return value instanceof Map && value.has("0") ? [{ name, values: [...value.values()] }] : [];
  });
  const lengths = new Set(columns.map(({ values }) => values.length));
  if (columns.length === entries.length && lengths.size === 1) {
    const recordAt = (row: number) =>
      columns.map(({ name, values }) => [name, values[row] ?? null] as const);
    return columns[0]?.values.map((_, row) => new Map(recordAt(row))) ?? [];
  }
  const keyed = entries.flatMap(([key, value]) =>
    value instanceof Map && !value.has("key")
      ? [new Map<string, Json>([["key", key], ...value])]
      : [],
  );
  return keyed.length === entries.length ? keyed : [json];
}

/** Turns records into rows. Lists of cells are rows already, with a header among them. */
class RecordSink {
  readonly notes: string[] = [];
  readonly #keys: string[] = [];
  readonly #positions = new Map<string, number>();
  readonly #open: (keys?: string[]) => RowSink;
  #sink: RowSink | undefined;
  #isGrid = false;
  #line = 0;

  constructor(open: (sheet: Sheet) => RowSink, name: string | undefined) {
    this.#open = (keys) => open({ name, keys, decimalPoint: true, notes: this.notes });
  }

  add(record: Json): void {
    if (!this.#sink) {
      this.#isGrid = Array.isArray(record);
      this.#sink = this.#open(this.#isGrid ? undefined : this.#keys);
    }
    const cells = this.#isGrid ? [record].flat().map(cellOf) : this.#cellsOf(record);
    this.#sink.row(cells, ++this.#line);
  }

  end(): void {
    this.#sink?.end();
  }

  #cellsOf(record: Json): Cell[] {
    const cells: Cell[] = this.#keys.map(() => "");
    const fields =
      record instanceof Map ? record : new Map(record === null ? [] : [["value", record]]);
    for (const [name, cell] of leavesOf(fields)) {
      let position = this.#positions.get(name);
      if (position === undefined) {
        position = this.#keys.push(name) - 1;
        this.#positions.set(name, position);
        if (position === LIMITS.columnsPerTable) throw pastLimit("A table", position, "columns");
      }
      cells[position] = cell;
    }
    return cells;
  }
}

/** Nested objects become dotted names. */
function leavesOf(record: Map<string, Json>, prefix = "", leaves: [string, Cell][] = []) {
  for (const [key, value] of record) {
    if (value instanceof Map) leavesOf(value, `${prefix}${key}.`, leaves);
    else leaves.push([prefix + key, cellOf(value)]);
  }
  return leaves;
}

function cellOf(value: Json): Cell {
  if (typeof value === "string" || typeof value === "number") return value;
  if (value === null) return "";
  return JSON.stringify(value, (_, inner) =>
    inner instanceof Map ? Object.fromEntries(inner) : inner,
  );
}
