import type { BlockEvent } from "../../protocol/blocks.ts";
import { type ErrorCode, isVitrineError } from "../../protocol/errors.ts";
import { nextBlockId } from "../../protocol/reduce-block.ts";
import type { TurnHost } from "../host.ts";
import { runTurn } from "../loop.ts";
import { ModelError } from "../provider.ts";

/** A refusal, a spent budget or a stop says nothing about whether the model works. */
const MODEL_FAULTS: ErrorCode[] = ["model_unavailable", "output_limit", "step_limit"];

const TRY_AGAIN = { label: "Try again", request: "Answer my last question." };

const SAFE_LAYOUT = [
  { component: "heading", props: { text: "Answers are paused for a moment" } },
  {
    component: "callout",
    props: {
      tone: "warning",
      text: "Several answers in a row failed, so this message was not sent to the model. Nothing is lost. Try again shortly.",
    },
  },
  { component: "action_button", props: TRY_AGAIN, action: TRY_AGAIN },
];

/** Runs a turn, unless so many of the user's turns have failed that a fixed answer is kinder. */
export async function runTurnBehindBreaker(host: TurnHost): Promise<void> {
  const { breaker, blocks, output, signal } = host;
  await host.refreshMode();
  if (host.mode === "widgets") return runTurn(host);

  const admission = await breaker.admit();
  // A turn that is taken up after a restart may have been admitted before it.
  const hasBegun = output.turn.parts.length + blocks.ready > 0;
  if (admission === "refused" && !hasBegun) return showSafeLayout(host);

  try {
    await runTurn(host);
  } catch (error) {
    if (!signal.aborted && isModelFault(error)) await breaker.record("failure");
    throw error;
  }
  const isUseless = output.turn.parts.every((part) => part.type === "block") && blocks.ready === 0;
  if (isUseless) await breaker.record("failure");
  else if (admission !== "healthy") await breaker.record("success");
}

function isModelFault(error: unknown): boolean {
  return (
    error instanceof ModelError || (isVitrineError(error) && MODEL_FAULTS.includes(error.code))
  );
}

function showSafeLayout({ output }: TurnHost): void {
  output.commit(() => {
    for (const block of SAFE_LAYOUT) {
      const data: BlockEvent = { id: nextBlockId(output.turn), status: "ready", ...block };
      output.emit({ type: "block", data });
    }
  });
}
