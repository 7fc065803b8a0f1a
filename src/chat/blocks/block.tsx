import { useComputed } from "@preact/signals";
import type { LiveState } from "../../client/live-conversation.ts";
import type { BlockPart } from "../../protocol/blocks.ts";
import { useChat } from "../context.ts";
import { Notice } from "../controls/notice.tsx";
import { BlockFigure } from "./figure.tsx";

/** A block in the chat. An action on it shows here, since the end may be far out of sight. */
export function BlockView({ block }: { block: BlockPart }) {
  const { live, state, following } = useChat();
  const action = useComputed(() => actionOn(block.id, state.value)).value;

  function act() {
    if (!isUnderWay(block.id, state.value)) live.send({ action: block.id });
    if (!block.action?.target) following.value = true;
  }

  return (
    <>
      <BlockFigure block={block} busy={action === "running"} onAction={act} />
      {action === "error" && <Notice tone="danger" text="This could not be updated." />}
    </>
  );
}

/** How the latest turn stands, if it is an action on this block. */
function actionOn(block: string, { conversation }: LiveState) {
  const turn = conversation?.turns.at(-1);
  return turn?.message.type === "action" && turn.message.target === block ? turn.status : undefined;
}

/** A second click does not ask twice. */
function isUnderWay(button: string, { conversation, unsent }: LiveState): boolean {
  const { message, status } = conversation?.turns.at(-1) ?? {};
  if (status === "running" && message?.type === "action" && message.button === button) return true;
  return unsent.some(({ request }) => "action" in request && request.action === button);
}
