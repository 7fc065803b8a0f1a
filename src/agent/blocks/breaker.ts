import type { BlockEvent } from "../../protocol/blocks.ts";
import { type ErrorCode, isVitrineError, VitrineError } from "../../protocol/errors.ts";
import { nextBlockId } from "../../protocol/reduce-block.ts";
import { TRY_AGAIN } from "../../protocol/shareable.ts";
import type { Pause, TurnHost } from "../host.ts";
import { runTurn } from "../loop.ts";
import { ModelError } from "../provider.ts";

/** A refusal, a spent budget or a stop says nothing about whether the model works. */
const MODEL_FAULTS: ErrorCode[] = ["model_unavailable", "output_limit", "step_limit"];

/** Runs a turn, unless so many of the user's turns have failed that a fixed answer is kinder. */
export async function runTurnBehindBreaker(host: TurnHost): Promise<void> {
  const { breaker, blocks, output, signal } = host;
  await host.refreshPolicy();
  if (host.mode === "widgets") return runTurn(host);

  const admission = await breaker.admit();
  // A turn that is taken up after a restart may have been admitted before it.
  const hasBegun = output.turn.parts.length + blocks.ready > 0;
  if (admission.type === "paused" && !hasBegun) return explainPause(host, admission);

  try {
    await runTurn(host);
  } catch (error) {
    // What follows a colon is the provider's wording, which may quote this conversation.
    if (!signal.aborted && isModelFault(error))
      await breaker.fail(error.message.replace(/:.*/s, "."));
    throw error;
  }
  const isUseless = output.turn.parts.every((part) => part.type === "block") && blocks.ready === 0;
  if (isUseless) await breaker.fail("The model's blocks were all invalid.");
  else if (admission.type !== "healthy") await breaker.close();
}

function isModelFault(error: unknown): error is Error {
  if (error instanceof ModelError) return error.kind !== "transcript";
  return isVitrineError(error) && MODEL_FAULTS.includes(error.code);
}

function explainPause({ blocks, output }: TurnHost, { cause, seconds }: Pause): void {
  const text = `Several answers in a row failed. ${cause}\nNothing is lost. You can try again in ${seconds} s.`;
  output.notePause();
  // An action may change only its target, and a retry of it keeps that aim.
  if (blocks.target) throw new VitrineError("model_unavailable", text);

  const layout = [
    { component: "heading", props: { text: "Answers are paused for a moment" } },
    { component: "callout", props: { tone: "warning", text } },
    { component: "action_button", props: TRY_AGAIN, action: TRY_AGAIN },
  ];
  output.commit(() => {
    for (const block of layout) {
      const data: BlockEvent = { id: nextBlockId(output.turn), status: "ready", ...block };
      output.emit({ type: "block", data });
    }
  });
}
