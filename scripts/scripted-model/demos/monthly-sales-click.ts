import type { Demo } from "../demo.ts";
import { type Question, showWidget, text } from "../reply.ts";
import { SALES, SALES_TITLE, sum } from "./samples/sales.ts";

const MONTH = new RegExp(Object.keys(SALES).join("|"));

function pickedMonth(question: Question) {
  const [short = ""] = MONTH.exec(question.text) ?? [];
  const [online = 0, shops = 0, wholesale = 0] = SALES[short] ?? [];
  const name = new Date(`${short} 1, 2000`).toLocaleString("en", { month: "long" });
  return { name, online, shops, wholesale, total: sum([online, shops, wholesale]) };
}

export default {
  fromWidget: SALES_TITLE,
  match: MONTH,
  steps: [
    (question) => {
      const { name, online, shops, wholesale } = pickedMonth(question);
      return [
        showWidget(
          { title: `${name} by channel`, loading_messages: ["Slicing the month"] },
          `<v-chart type="pie" prefix="$" suffix="K">
Channel|Sales
Online|${online}
Shops|${shops}
Wholesale|${wholesale}
</v-chart>
<small>Sample figures</small>`,
        ),
      ];
    },
    (question) => {
      const { name, online, total } = pickedMonth(question);
      const share = Math.round((100 * online) / total);
      return [text(`Online led in ${name}, with **${share}%** of the $${total}K sold.`)];
    },
  ],
} satisfies Demo;
