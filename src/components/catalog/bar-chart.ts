import { drawChart } from "../../kit/chart/index.ts";
import { html } from "../../kit/html.ts";
import { labelOf, type Result, rowsOf } from "../../kit/results.ts";
import type { Draft, Surface, Zod } from "../component.ts";
import { label, title, units } from "../fields.ts";

const BARS = 24;

export const description = "Compares one number across categories.";

export const schema = (z: Zod) =>
  z
    .strictObject({
      title: title(z),
      ...units(z),
      labels: z.array(label(z)).min(1).max(BARS),
      values: z.array(z.number()).min(1).max(BARS).describe("One for each label."),
    })
    .refine(({ labels, values }) => labels.length === values.length, {
      path: ["values"],
      error: "There must be exactly one value for each label.",
    });

export function fromResult(result: Result) {
  const [, ...rows] = rowsOf(result);
  return { labels: rows.map(([name]) => labelOf(name)), values: rows.map((row) => row[1]) };
}

export function view(props: Draft<typeof schema>, { width }: Surface) {
  const { title, prefix, suffix, labels = [], values = [] } = props;
  const data = [["Category", "Value"], ...labels.map((name, i) => [name, values[i]])];
  const chart = drawChart({ type: "bar", label: title, data, prefix, suffix, width });
  return html`<div class="block-figure">${chart}</div>`;
}
