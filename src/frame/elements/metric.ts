import { drawMetric } from "../../kit/metric.ts";
import type { Cell } from "../../kit/rows.ts";
import { DrawnElement } from "./drawn-element.ts";

export class MetricElement extends DrawnElement {
  get value(): Cell {
    return this.text("value");
  }

  set value(value: Cell) {
    this.toggleAttribute("numeric", typeof value === "number");
    this.setAttribute("value", `${value ?? ""}`);
  }

  protected draw() {
    const { prefix, suffix } = this.captions;
    const value = this.value ?? this.textContent;
    // Bare digits may be a year or an id, so they are formatted only if a unit or a script says so.
    const numeric =
      this.hasAttribute("numeric") || ((prefix || suffix) && value && !Number.isNaN(+value));
    return drawMetric({
      ...this.captions,
      value: numeric ? +value : value && `${prefix ?? ""}${value}${suffix ?? ""}`,
      delta: this.text("delta"),
      good: this.text("good") === "down" ? "down" : "up",
      note: this.text("note"),
      trend: this.text("trend")?.split(/[ ,]+/).map(parseFloat),
    });
  }
}
