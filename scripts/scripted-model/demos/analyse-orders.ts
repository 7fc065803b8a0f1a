import type { Demo } from "../demo.ts";
import { call, type Question, showWidget, text } from "../reply.ts";

const table = "orders";
const revenue = { op: "sum", expression: "units * unit_price * (1 - discount)", as: "Revenue" };
const orders = { op: "count", as: "Orders" };
const region = { column: "region", param: "region" };
const product = { column: "product", param: "product" };
const where = [region, product];
const highest = [{ column: "Revenue", direction: "desc" }];

const queries = {
  regions: { table, groupBy: ["region"] },
  products: { table, groupBy: ["product"] },
  totals: {
    table,
    where,
    measures: [revenue, orders, { op: "sum", column: "units", as: "Units" }],
  },
  monthly: {
    table,
    where,
    groupBy: [{ column: "date", bucket: "month" }, "channel"],
    measures: [revenue],
  },
  byRegion: { table, where: [product], groupBy: ["region"], measures: [revenue], orderBy: highest },
  best: {
    table,
    where,
    groupBy: [{ column: "product", as: "Product" }],
    measures: [orders, revenue],
    orderBy: highest,
    limit: 5,
  },
};

const code = `<script type="text/queries">${JSON.stringify(queries)}</script>
<div class="v-stack">
<div class="v-grid" style="--min:130px">
<label>Region <select name="region" query="regions"><option value="">All regions</option></select></label>
<label>Product <select name="product" query="products"><option value="">All products</option></select></label>
</div>
<div class="v-grid" style="--min:170px">
<v-metric id="revenue" label="Revenue" prefix="$" query="totals" column="Revenue"></v-metric>
<v-metric id="orders" label="Orders" query="totals" column="Orders"></v-metric>
<v-metric id="units" label="Units" query="totals" column="Units"></v-metric>
</div>
<v-chart id="monthly" type="bar" stacked label="Revenue by month" prefix="$" query="monthly"></v-chart>
<div class="v-grid" style="--min:280px;gap:24px">
<v-chart id="regions" type="bar" label="Revenue by region" prefix="$" height="220" query="byRegion" sets="region"></v-chart>
<v-table id="best" label="Best products" query="best"></v-table>
</div>
</div>`;

const NO_FILE =
  "I need the sample first. Attach `public/samples/orders.csv`, which is generated data, and ask again.";

function dashboard({ results: [result] }: Question) {
  const leader = /"rows":\[\["([\w ]+)"/.exec(result?.text ?? "")?.[1];
  if (!leader) return [text(NO_FILE)];
  return [
    text(`In this generated sample, **${leader}** brings in the most.`),
    showWidget({ title: "Sample orders", loading_messages: ["Adding up the orders"] }, code),
  ];
}

export default {
  example: "Analyse a sample file of orders",
  match: /^(?!<).*\borders\b/i,
  steps: [
    [call("query_data", { table, groupBy: ["region"], measures: [revenue], orderBy: highest })],
    dashboard,
    [
      text(
        "Every figure is computed from the file, so the filters and a click on a region need no ",
        "model. Replace the file from its preview and the dashboard follows; share it, and the ",
        "link reveals only these totals.",
      ),
    ],
  ],
} satisfies Demo;
