import type { Demo } from "../demo.ts";
import { renderComponent, text } from "../reply.ts";
import { byMonth } from "./blocks-report-click.ts";
import { SALES, sum } from "./samples/sales.ts";

const months = Object.entries(SALES);
const total = sum(months.flatMap(([, channels]) => channels));
const online = sum(months.map(([, [first = 0]]) => first));
const units = { prefix: "$", suffix: "K" };

export default {
  example: "Give me a sales report in blocks",
  match: /^(?!<).*\b(in blocks|sales report)\b/i,
  steps: [
    [
      renderComponent("heading", { text: "Sales report", subtitle: "Sample figures" }),
      renderComponent("metrics", {
        items: [
          { label: "Sales", value: total, ...units },
          { label: "Monthly average", value: Math.round(total / months.length), ...units },
          { label: "Sold online", value: Math.round((100 * online) / total), suffix: "%" },
        ],
      }),
      byMonth,
      renderComponent("action_button", { label: "By channel", request: "Split it by channel." }),
      renderComponent("action_button", { label: "As totals", request: "Show monthly totals." }),
      renderComponent("data_table", {
        title: "Sales in thousands of dollars",
        columns: ["Month", "Online", "Shops", "Wholesale"],
        rows: months.map(([month, channels]) => [month, ...channels]),
      }),
      renderComponent("callout", {
        title: "Made of blocks",
        text: "The model gave only data. A button replaces the chart and leaves the rest alone.",
      }),
    ],
    [text("Click a column's heading to sort the table.")],
  ],
} satisfies Demo;
