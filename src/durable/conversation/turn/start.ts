import { VitrineError } from "../../../protocol/errors.ts";
import type { TurnRequest } from "../../../protocol/requests.ts";
import { sourceFor, streamAfter, streamOfTurn } from "../events/streams.ts";
import type { Viewer } from "../viewer.ts";
import { messageOf, titleFrom } from "./message.ts";
import type { TurnRunner } from "./runner.ts";

/** Begins a turn and gives its events. A key that was used before gives that turn's events again. */
export async function startTurn(
  runner: TurnRunner,
  request: TurnRequest,
  viewer: Viewer,
  key?: string,
): Promise<ReadableStream> {
  const { state } = runner;
  await state.refreshPolicy();
  state.ensureExists();
  const message = messageOf(request, state);
  const repeated = key === undefined ? undefined : state.turns.begunWith(key);
  if (repeated) {
    if (JSON.stringify(repeated.turn.message) !== JSON.stringify(message)) {
      throw new VitrineError("conflict", "This Idempotency-Key was used for another message.");
    }
    return streamOfTurn(sourceFor(runner, viewer), repeated);
  }

  runner.refuseDuringTurn("Your message was not taken: send it again");
  if (message.type === "retry" && (state.turns.last()?.turn.status ?? "done") === "done") {
    throw new VitrineError("conflict", "Only a turn that failed or was stopped can be retried.");
  }
  const admitted = await runner.admit(message);
  const before = state.broadcast.position;
  state.update({ title: state.about.title || titleFrom(message), updatedAt: Date.now() });
  runner.begin(admitted, { message, viewer, idempotencyKey: key });
  const stream = streamAfter(sourceFor(runner, viewer), before);
  // The turn has begun whatever happens to the list, and the next one mends that.
  await state.tellOwner().catch(console.error);
  return stream;
}
