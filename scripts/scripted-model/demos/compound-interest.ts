import type { Demo } from "../demo.ts";
import { showWidget, text } from "../reply.ts";

const code = `<div class="v-grid" style="--min:260px;gap:12px 32px">
<label>Starting amount <output id="startText">$10,000</output><input name="start" type="range" max="100000" step="1000" value="10000"></label>
<label>Added each month <output id="monthlyText">$250</output><input name="monthly" type="range" max="2000" step="25" value="250"></label>
<label>Yearly interest <output id="rateText">7%</output><input name="rate" type="range" max="15" step="0.25" value="7"></label>
<label>Years <output id="yearsText">25</output><input name="years" type="range" min="1" max="50" value="25"></label>
</div>
<div class="v-grid">
<v-metric id="paid" label="You pay in" prefix="$" value="85000" class="c-accent"></v-metric>
<v-metric id="earned" label="Interest earned" prefix="$" value="174772" class="c-teal"></v-metric>
<v-metric id="balance" label="Final balance" prefix="$" value="259772"></v-metric>
</div>
<v-chart id="growth" type="area" stacked prefix="$" label="Balance by year" height="240"></v-chart>
<div class="v-row v-between">
<small>Compounded monthly, before tax and inflation</small>
<button id="doubling">How fast does it double? ↗</button>
</div>
<script>
const dollars = (amount) => "$" + amount.toLocaleString();
vitrine.inputs(({ start, monthly, rate, years }) => {
  const rows = [["Year", "Paid in", "Interest"], [0, start, 0]];
  let total = start;
  for (let month = 1; month <= years * 12; month++) {
    total = total * (1 + rate / 1200) + monthly;
    const deposits = start + monthly * month;
    if (month % 12 === 0) rows.push([month / 12, deposits, Math.round(total) - deposits]);
  }
  growth.data = rows;
  balance.value = Math.round(total);
  [, paid.value, earned.value] = rows.at(-1);
  startText.value = dollars(start);
  monthlyText.value = dollars(monthly);
  rateText.value = rate + "%";
  yearsText.value = years;
  doubling.onclick = () => sendPrompt("How fast does money double at " + rate + "%?");
});
</script>`;

export default {
  example: "Make a compound interest calculator",
  match: /\bcompound|\binterest\b|\b(savings?|investment) calculator/i,
  steps: [
    [
      text("Move the sliders to see how your savings could grow."),
      showWidget(
        { title: "Compound interest", loading_messages: ["Setting the sliders", "Compounding"] },
        code,
      ),
    ],
    [
      text(
        "Interest earns interest, so the curve steepens and **the last years add the most**. ",
        "Try five more years, and then one more percent. Your settings are kept for next time.",
      ),
    ],
  ],
} satisfies Demo;
