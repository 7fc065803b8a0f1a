import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import { hasPinnedWrongTools, hasServedAction, owesBlock, REMINDER } from "./blocks/demand.ts";
import { compact, isNearlyFull } from "./compaction.ts";
import type { StepEnd, TurnHost } from "./host.ts";
import { ModelError } from "./provider.ts";
import { runStep } from "./step.ts";

/**
 * Runs steps until the model has nothing more to say. It starts from what is stored, so the
 * same call begins a turn and takes one up again after a restart.
 */
export async function runTurn(host: TurnHost): Promise<void> {
  let cutOffs = 0;
  let reminded = false;
  for (let steps = 0; steps < LIMITS.stepsPerTurn; steps++) {
    if (hasServedAction(host)) return;
    // A restart may have come between a step's end and what follows from it.
    const ended = steps === 0 ? host.output.stepEnd : undefined;
    const { reason, madeCalls } = ended ?? (await runStepThatFits(host));
    if (reason === "refused") {
      throw new VitrineError("model_refused", "The model declined to answer this.");
    }
    if (reason === "cut_off" && (!madeCalls || ++cutOffs > LIMITS.cutOffsPerTurn)) {
      if (host.meter.shortfall) throw host.meter.shortfall;
      throw new VitrineError("output_limit", "The answer ran past the length limit.");
    }
    if (reason !== "done" || madeCalls) continue;
    if (!owesBlock(host)) {
      if (host.output.turn.parts.length + host.blocks.ready > 0) return;
      throw new VitrineError("model_unavailable", "The model's answer was empty.");
    }
    if (reminded) throw new VitrineError("model_unavailable", "The model gave nothing to show.");
    reminded = true;
    host.output.commit(() => host.transcript.append([{ type: "user", text: REMINDER }]));
  }
  throw new VitrineError("step_limit", `The answer took more than ${LIMITS.stepsPerTurn} steps.`);
}

async function runStepThatFits(host: TurnHost): Promise<StepEnd> {
  await host.refreshPolicy();
  if (isNearlyFull(host)) await compact(host);
  else if (hasPinnedWrongTools(host)) await compact(host, 1);
  for (let compactions = 0; ; compactions++) {
    try {
      return await runStep(host);
    } catch (error) {
      const compactionMayHelp = error instanceof ModelError && error.kind === "transcript";
      if (!compactionMayHelp || compactions === LIMITS.compactionsPerStep) throw error;
      host.output.rewind();
      await compact(host);
    }
  }
}
