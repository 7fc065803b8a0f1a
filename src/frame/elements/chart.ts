import { drawChart } from "../../kit/chart/index.ts";
import { hideTooltip, moveTooltip } from "../../kit/interaction.ts";
import { toNumber } from "../../kit/numbers.ts";
import { cellText } from "../../kit/rows.ts";
import { ask } from "./asking.ts";
import { DataElement } from "./data-element.ts";
import { attributesOf, listOf } from "./drawn-element.ts";

const REST_MS = 100;

export class ChartElement extends DataElement {
  #completing?: number;

  constructor() {
    super();
    new ResizeObserver(() => setTimeout(() => this.redraw())).observe(this);
    this.view.tabIndex = 0;
    this.view.onclick = ({ target }) => this.#pick((target as Element).closest(".v-target"));
    this.view.onfocus = () => this.redraw(true);
    this.view.onblur = () => hideTooltip(this.view);
    this.view.onkeydown = (event) => {
      if (event.key === "Enter") this.#pick(this.#current);
      moveTooltip(this.view, event);
    };
  }

  get #current() {
    return this.view.querySelector(".v-current");
  }

  #pick(target: Element | null) {
    const index = Number(target?.getAttribute("data-row") ?? -1);
    const row = this.data.slice(1)[index];
    if (!row) return;
    this.dispatchEvent(new CustomEvent("pick", { detail: { index, row } }));
    ask(this.getAttribute("ask")?.split("{}").join(cellText(row[0])));
  }

  /** While its data keeps changing, a chart that is not in use draws only its picture. */
  protected draw(atRest?: boolean) {
    const pictureOnly = !atRest && !this.matches(":hover,:focus");
    clearTimeout(this.#completing);
    if (pictureOnly) this.#completing = setTimeout(() => this.redraw(true), REST_MS);
    const given = attributesOf(this);
    const spec = {
      ...given,
      data: this.rows,
      width: this.clientWidth || 320,
      height: parseFloat(given.height ?? "") || undefined,
      min: toNumber(given.min),
      max: toNumber(given.max),
      stacked: "stacked" in given,
      horizontal: "horizontal" in given,
      colors: listOf(given.colors),
    };
    return drawChart(spec, pictureOnly);
  }
}
