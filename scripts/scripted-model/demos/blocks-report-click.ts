import type { Demo } from "../demo.ts";
import { renderComponent } from "../reply.ts";
import { SALES, sum } from "./samples/sales.ts";

const axes = { prefix: "$", suffix: "K", labels: Object.keys(SALES) };

const byChannel = renderComponent("line_chart", {
  title: "Sales by channel",
  ...axes,
  series: ["Online", "Shops", "Wholesale"].map((name, i) => ({
    name,
    values: Object.values(SALES).map((channels) => channels[i]),
  })),
});

export const byMonth = renderComponent("bar_chart", {
  title: "Sales by month",
  ...axes,
  values: Object.values(SALES).map(sum),
});

export default {
  match: /^<block_action replaces=/,
  steps: [({ text }) => [text.includes("channel") ? byChannel : byMonth]],
} satisfies Demo;
