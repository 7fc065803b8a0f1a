import { type RowSource, type Rows, toRows } from "../../kit/rows.ts";
import { DrawnElement } from "./drawn-element.ts";

/** An element whose rows are the CSV inside it, or whatever a script later puts in `data`. */
export abstract class DataElement extends DrawnElement {
  #given?: { rows: Rows; over: string };

  get data(): Rows {
    const source = this.textContent;
    return this.#given?.over === source ? this.#given.rows : toRows(source);
  }

  set data(source: RowSource) {
    this.#given = { rows: toRows(source), over: this.textContent };
    this.refresh();
  }

  /** An unquoted `1,200` would be drawn as 1. Reporting it gets it repaired. */
  protected override finish() {
    const [names = [], ...rows] = this.data;
    const row = rows.find((cells) => cells.slice(names.length).some(Boolean));
    if (row) reportError(new Error(`A row has more cells than its header: ${row.join("|")}`));
    super.finish();
  }

  /** The rows to draw. One that is still arriving waits, or 120 would show as 1 and then 12. */
  protected get rows(): Rows {
    const open = document.readyState === "loading" && !this.nextSibling && !this.#given;
    const source = this.textContent;
    return open ? toRows(source.slice(0, source.lastIndexOf("\n") + 1)) : this.data;
  }
}
