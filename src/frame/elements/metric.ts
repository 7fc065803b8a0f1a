import { drawMetric } from "../../kit/metric.ts";
import { type Cell, cellText } from "../../kit/rows.ts";
import { attributesOf, DrawnElement, listOf } from "./drawn-element.ts";

export class MetricElement extends DrawnElement {
  get value(): Cell {
    return this.getAttribute("value");
  }

  set value(value: Cell) {
    this.toggleAttribute("numeric", typeof value === "number");
    this.setAttribute("value", cellText(value));
  }

  protected draw() {
    const given = attributesOf(this);
    const { prefix = "", suffix = "", value = this.textContent } = given;
    // Bare digits may be a year or an id, so they are formatted only if a unit or a script says so.
    const numeric = "numeric" in given || ((prefix || suffix) && /^-?[\d.]+$/.test(value));
    return drawMetric({
      ...given,
      value: numeric ? +value : value && prefix + value + suffix,
      trend: listOf(given.trend)?.map(parseFloat),
    });
  }
}
