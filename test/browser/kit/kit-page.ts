import axe from "axe-core";
import { showWidget } from "../../../scripts/scripted-model/reply.ts";
import { useChatPage } from "../chat/chat-page.ts";

/** The chat, with ways to show a widget and to inspect the last one. */
export function useKitPage() {
  const chat = useChatPage();
  const evaluate = (script) => chat.inWidget("html").evaluate(script);

  return Object.assign(chat, {
    evaluate,
    show: (code) => chat.ask("Show it", [showWidget("Example", code)]),

    /** Errors that reached the model, sideways overflow, and what axe finds. */
    async faults() {
      const [result] = chat.model.requests.at(-1).messages.at(-1).content;
      const overflow = await evaluate((root) => root.scrollWidth - root.clientWidth);
      await evaluate(axe.source);
      const violations = await evaluate(async (root) => {
        // The frame is transparent, and axe cannot see the card behind it.
        root.style.background = "var(--color-bg)";
        const entrances = document.getAnimations().filter((a) => !(a instanceof CSSAnimation));
        await Promise.all(entrances.map((animation) => animation.finished));
        const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
        const { violations } = await (window as never as { axe: typeof axe }).axe.run("body", {
          runOnly,
        });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
      });
      return [
        ...(result.is_error ? [JSON.stringify(result.content)] : []),
        ...(overflow > 0 ? [`${overflow} px too wide`] : []),
        ...violations,
      ];
    },
  });
}
