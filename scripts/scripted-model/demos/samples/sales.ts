import { showWidget } from "../../reply.ts";

export const SALES_TITLE = "Monthly sales";

/** Made-up sales in thousands of dollars: online, in shops and wholesale. */
export const SALES: Record<string, [number, number, number]> = {
  Jan: [19, 15, 8],
  Feb: [21, 16, 9],
  Mar: [25, 19, 10],
  Apr: [24, 18, 9],
  May: [28, 20, 11],
  Jun: [31, 22, 11],
  Jul: [30, 21, 10],
  Aug: [29, 19, 10],
  Sep: [35, 22, 12],
  Oct: [39, 23, 13],
  Nov: [51, 26, 14],
  Dec: [54, 31, 13],
};

export const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

const totals = Object.entries(SALES).map(([month, parts]) => `${month}|${sum(parts)}`);
const year = sum(Object.values(SALES).flat());

export const salesChart = showWidget(
  { title: SALES_TITLE, loading_messages: ["Adding up the months", "Raising the bars"] },
  `<div class="v-grid">
<v-metric label="Full year" value="$${year}K"></v-metric>
<v-metric label="Per month" value="$${Math.round(year / 12)}K"></v-metric>
<v-metric label="Best month" value="Dec"></v-metric>
</div>
<v-chart type="bar" prefix="$" suffix="K" height="280" ask="Break down sales for {}">
Month|Sales
${totals.join("\n")}
</v-chart>
<div class="v-row v-between">
<small>Sample figures. Pick a month to ask about it.</small>
<button ask="Break down sales for Dec">Break down December ↗</button>
</div>`,
);
