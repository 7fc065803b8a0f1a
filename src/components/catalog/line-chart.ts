import { drawChart } from "../../kit/chart/index.ts";
import { html } from "../../kit/html.ts";
import { labelOf, pivot, type Result, rowsOf } from "../../kit/results.ts";
import type { Draft, Surface, Zod } from "../component.ts";
import { label, title, units } from "../fields.ts";

const POINTS = 366;
const LINES = 6;

export const description = "Shows how one or more numbers change over time.";

export function schema(z: Zod) {
  const values = z.array(z.number().nullable()).max(POINTS);
  const line = z.strictObject({
    name: label(z),
    values: values.describe("One for each label; null leaves a gap."),
  });
  return z
    .strictObject({
      title: title(z),
      ...units(z),
      labels: z.array(label(z)).min(1).max(POINTS),
      series: z.array(line).min(1).max(LINES),
    })
    .refine(({ labels, series }) => series.every((one) => one.values.length === labels.length), {
      path: ["series"],
      error: "Each series must have exactly one value for each label.",
    });
}

/** Each measure is a line, or, when the second column is text, each of its values. */
export function fromResult(result: Result) {
  const given = rowsOf(result);
  const isLong = given[0]?.length === 3 && given.slice(1).some((row) => typeof row[1] === "string");
  const [[, ...names] = [], ...rows] = isLong ? pivot(given) : given;
  return {
    labels: rows.map(([name]) => labelOf(name)),
    series: names.map((name, at) => ({ name, values: rows.map((row) => row[at + 1]) })),
  };
}

export function view(props: Draft<typeof schema>, { width }: Surface) {
  const { title, prefix, suffix, labels = [], series = [] } = props;
  const data = [
    ["Period", ...series.map(({ name }) => name)],
    ...labels.map((name, i) => [name, ...series.map(({ values }) => values?.[i])]),
  ];
  const chart = drawChart({ type: "line", label: title, data, prefix, suffix, width });
  return html`<div class="block-figure">${chart}</div>`;
}
