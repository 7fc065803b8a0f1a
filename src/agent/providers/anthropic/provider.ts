import { setTimeout as sleep } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { LIMITS } from "../../../protocol/limits.ts";
import type { Model } from "../../models/model.ts";
import type { Effort, Endpoint } from "../../models/settings.ts";
import type { ModelEvent, Provider } from "../../provider.ts";
import { uniqueCallIds } from "../call-ids.ts";
import { modelErrorOf } from "../errors.ts";
import { EventTranslator, forbidsCalls } from "./events.ts";
import { readEvents } from "./read.ts";
import { bodyOf } from "./request.ts";

/** The stop reason follows the last block at once, if it follows at all. */
const STOP_REASON_GRACE_MS = 20;

export function anthropicProvider(model: Model, endpoint: Endpoint, effort: Effort): Provider {
  const client = new Anthropic({
    apiKey: endpoint.apiKey,
    baseURL: endpoint.baseUrl,
    maxRetries: 0,
    timeout: LIMITS.modelSilenceMs,
  });

  return {
    model,
    canForceTool: model.forcedTool,
    async *stream(request, signal): AsyncGenerator<ModelEvent> {
      let source: ReturnType<typeof readEvents> | undefined;
      try {
        const sent = client.messages.create(bodyOf(request, model, effort), { signal });
        source = readEvents(await sent.asResponse());
        const translator = new EventTranslator(uniqueCallIds(request.transcript));
        for (let next = await source.next(); !next.done; ) {
          let upcoming: ReturnType<typeof source.next> | undefined;
          for (const event of translator.translate(next.value)) {
            if (event.type === "call_end") {
              upcoming = source.next();
              const peeked = await Promise.race([
                upcoming.catch(() => {}),
                sleep(STOP_REASON_GRACE_MS),
              ]);
              if (peeked && !peeked.done && forbidsCalls(peeked.value)) continue;
            }
            yield event;
          }
          next = await (upcoming ?? source.next());
        }
      } catch (error) {
        throw modelErrorOf(error);
      } finally {
        // Left suspended, its watchdog would keep the object in memory, and billed.
        void source?.return(undefined);
      }
    },
  };
}
