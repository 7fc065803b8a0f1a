import type { Locator } from "playwright-core";
import type { Form, Piece } from "./records.ts";

const FORM_OF_COMPONENT: Record<string, Form> = {
  bar_chart: "chart",
  line_chart: "chart",
  data_table: "table",
  metrics: "metrics",
  action_button: "interactive",
};

/** The forms that an answer takes on screen. It is `text` only if it has no other. */
export async function formsOf(turn: Locator, pieces: Piece[]): Promise<Form[]> {
  const forms = pieces.flatMap((piece) =>
    piece.type === "block" ? (FORM_OF_COMPONENT[piece.component] ?? []) : [],
  );
  if (await turn.locator(".prose table").count()) forms.push("table");
  const frames = await turn.locator(".card iframe").all();
  for (const wrapper of frames) {
    const widget = wrapper.contentFrame().locator("iframe").last().contentFrame();
    // A widget that froze has lost its frame, and fails the first layer for that.
    forms.push(
      ...(await widget
        .locator("body")
        .evaluate(formsInWidget)
        .catch(() => [])),
    );
  }
  return forms.length + frames.length === 0 ? ["text"] : [...new Set(forms)];
}

/** Runs in the widget. A canvas or a large SVG may be a chart or a diagram, so it counts as both. */
function formsInWidget(body: Element): Form[] {
  const has = (selector: string, minWidth = 1) =>
    [...body.querySelectorAll(selector)].some(
      (node) => node.getBoundingClientRect().width >= minWidth,
    );
  const hasDrawing = has("canvas, svg:has(text)", 150);
  const found: Partial<Record<Form, boolean>> = {
    chart: hasDrawing || has("v-chart"),
    diagram: hasDrawing || has("v-flow, .mermaid svg"),
    table: has("v-table, table"),
    metrics: has("v-metric"),
    interactive: has("input, select, textarea, button"),
  };
  return (Object.keys(found) as Form[]).filter((form) => found[form]);
}
