import type { Demo } from "../demo.ts";
import { showWidget, text } from "../reply.ts";

const code = `<div class="v-row v-between">
<div class="v-choices" role="radiogroup" aria-label="Period">
<label><input type="radio" name="months" value="3">3 months</label>
<label><input type="radio" name="months" value="6" checked>6 months</label>
</div>
<span class="v-badge">Sample</span>
</div>
<div class="v-grid" style="--min:130px">
<v-metric id="revenue" label="Revenue" prefix="$" value="96400" delta="+31%" note="since Jan" trend="73600,76100,81900,84300,90800,96400"></v-metric>
<v-metric id="customers" label="Customers" value="1,928" delta="+22%" note="since Jan" trend="1580,1625,1710,1752,1846,1928"></v-metric>
<v-metric id="conversion" label="Conversion" suffix="%" value="4.6" delta="+0.8 pt" note="since Jan" trend="3.8,3.7,4.1,4,4.4,4.6"></v-metric>
<v-metric id="churn" label="Churn" suffix="%" value="1.9" delta="−0.7 pt" good="down" note="since Jan" trend="2.6,2.7,2.3,2.4,2.1,1.9"></v-metric>
</div>
<div class="v-grid" style="--min:280px;gap:24px;margin-top:24px">
<v-chart id="monthly" type="area" label="Monthly revenue" prefix="$" height="220">
Month|Revenue
Jan|73600
Feb|76100
Mar|81900
Apr|84300
May|90800
Jun|96400
</v-chart>
<v-table label="Plans in June">
Plan|Customers|Revenue
Business|122|$36,600
Team|372|$29,760
Enterprise|23|$15,930
Starter|1,411|$14,110
</v-table>
</div>
<script>
const [head, ...rows] = monthly.data;
const metrics = [revenue, customers, conversion, churn].map((metric) => [metric, metric.getAttribute("trend").split(",")]);
vitrine.inputs(({ months }) => {
  const shown = rows.slice(-months);
  monthly.data = [head, ...shown];
  for (const [metric, all] of metrics) {
    const values = all.slice(-months), change = values.at(-1) - values[0];
    const size = metric.hasAttribute("suffix") ? Math.abs(change).toFixed(1) + " pt" : Math.round(Math.abs(change) / values[0] * 100) + "%";
    metric.setAttribute("trend", values);
    metric.setAttribute("delta", (change < 0 ? "−" : "+") + size);
    metric.setAttribute("note", "since " + shown[0][0]);
  }
});
</script>`;

export default {
  example: "Build a dashboard of key metrics",
  match: /\bdash ?board|\bmetrics\b|\bkpis?\b/i,
  steps: [
    [
      text("Here is June at a sample subscription business."),
      showWidget(
        { title: "Key metrics", loading_messages: ["Gathering the figures", "Drawing the trends"] },
        code,
      ),
    ],
    [
      text(
        "Revenue is growing faster than the number of customers, so **each one is worth more** ",
        "than in January. Change the period, or click a heading to sort the plans.",
      ),
    ],
  ],
} satisfies Demo;
