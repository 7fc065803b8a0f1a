import { openBrowser } from "../../scripts/browser.ts";
import { showWidget, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { newConversation, pageOf, startProduct } from "../product.ts";
import { widgetOf } from "../widgets.ts";

const PROSE = "Orders rose in **most** regions, and returns held steady. ".repeat(8);

export default {
  description: "a long conversation: ms to read it, to open it in the app, and to add a turn",
  async *run() {
    await using product = await startProduct();
    await using browser = await openBrowser();
    const { model, user, usualCostOf } = product;
    const page = await product.signIn(browser);

    for (const turns of [250, 2500]) {
      const conversation = await newConversation(user);
      const ask = () => user.text(`${conversation}/turns`, { text: "And the week after?" });
      for (let turn = 0; turn < turns; turn++) {
        // Two turns in five show a widget, and the last is one of them.
        if (turn % 5 >= 3) model.enqueue([showWidget(`Week ${turn}`, widgetOf(5000))]);
        model.enqueue([text(PROSE)]);
        await ask();
      }
      const { widgets } = await user.json(conversation);
      const read = await usualCostOf(() => user.text(conversation));
      const open = await usualCostOf(async () => {
        await page.goto(pageOf(product, conversation), { waitUntil: "commit" });
        const wrapper = page.locator(".card").last().frameLocator("iframe");
        await wrapper.frameLocator("iframe").locator("#v0").waitFor();
      });
      await page.goto("about:blank");
      const next = await usualCostOf(() => {
        model.enqueue([text(PROSE)]);
        return ask();
      });
      yield {
        messages: 2 * turns,
        widgets: widgets.length,
        read: read.ms,
        "until the last widget shows": open.ms,
        "CPU of one more turn": next["CPU ms"],
      };
    }
  },
} satisfies Benchmark;
