import type { TurnAnswer } from "../protocol/conversation.ts";
import { isVitrineError } from "../protocol/errors.ts";
import { newId } from "../protocol/ids.ts";
import type { TurnRequest } from "../protocol/requests.ts";
import { conversationIn, viewerOf } from "./conversation-access.ts";
import type { AppContext } from "./router.ts";

const ATTEMPTS = 3;

/** Begins a turn and waits for its end. If the object restarts meanwhile, the key finds it again. */
export async function answerOf(
  c: AppContext,
  request: TurnRequest,
  key = newId(),
): Promise<TurnAnswer> {
  for (let attempt = 1; ; attempt++) {
    try {
      const conversation = conversationIn(c);
      const events = await conversation.startTurn(request, viewerOf(c), key);
      await events.pipeTo(new WritableStream());
      return await conversation.outcome(key, viewerOf(c));
    } catch (error) {
      if (isVitrineError(error) || attempt === ATTEMPTS) throw error;
    }
  }
}
