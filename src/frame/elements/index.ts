import { installAsking } from "./asking.ts";
import { ChartElement } from "./chart.ts";
import { liveColors } from "./colors.ts";
import { FlowElement } from "./flow.ts";
import { inputs, installSending } from "./inputs.ts";
import { MetricElement } from "./metric.ts";
import { TableElement } from "./table.ts";
import { TabsElement } from "./tabs.ts";

declare const vitrine: object;

const ARROW = `<svg aria-hidden="true" style="position:absolute;width:0;height:0"><marker id="arrow" viewBox="0 0 10 10" refX="8" refY="5" markerWidth="6" markerHeight="6" orient="auto-start-reverse"><path d="M2 1L8 5L2 9" fill="none" stroke="context-stroke" stroke-width="1.5"/></marker></svg>`;

/** Adds the design kit to a widget's document. Call it once, before the first chunk is written. */
export function installKit(): void {
  customElements.define("v-chart", ChartElement);
  customElements.define("v-table", TableElement);
  customElements.define("v-metric", MetricElement);
  customElements.define("v-flow", FlowElement);
  customElements.define("v-tabs", TabsElement);
  Object.assign(vitrine, { colors: liveColors(), inputs });
  installAsking();
  installSending();
  // After the body, so that the widget's own #arrow and its own first <svg> are found first.
  document.documentElement.insertAdjacentHTML("beforeend", ARROW);
}
