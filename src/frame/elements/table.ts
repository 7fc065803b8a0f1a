import { nextSort } from "../../kit/interaction.ts";
import { drawTable, type Sort } from "../../kit/table.ts";
import { DataElement } from "./data-element.ts";
import { attributesOf } from "./drawn-element.ts";

export class TableElement extends DataElement {
  #sort?: Sort;

  constructor() {
    super();
    this.view.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const column = Number(target.value);
      this.#sort = nextSort(this.#sort, column);
      this.redraw();
      this.view.querySelector<HTMLElement>(`[value="${column}"]`)?.focus();
    };
  }

  protected draw() {
    return drawTable({ ...attributesOf(this), data: this.rows, sortable: true, sort: this.#sort });
  }
}
