import { readEvents } from "../../src/client/read-events.ts";
import { reduceConversation } from "../../src/client/reduce-conversation.ts";
import { wait } from "../../src/client/retry.ts";
import type { Conversation } from "../../src/protocol/conversation.ts";
import type { Findings } from "./findings.ts";
import type { Talker } from "./talker.ts";

const MS_PER_EVENT = 500;

/** Follows another's conversation at a crawl. What it sees must still be what is stored. */
export async function readSlowly(talker: Talker, findings: Findings, signal: AbortSignal) {
  const { api } = talker.live;
  let view: Conversation | undefined;

  async function follow(id: string) {
    view ??= await api.read(id);
    const response = await api.follow(id, view.eventId, { signal, reports: false });
    for await (const event of readEvents(response)) {
      view = reduceConversation(view, event);
      findings.count("clients: events read slowly");
      if (event.type === "turn_end") talker.endedTurns.push(...view.turns.slice(-1));
      await wait(signal, MS_PER_EVENT);
    }
  }

  while (!signal.aborted) {
    const { id } = talker.live.state;
    // A killed server ends the stream, and the reader resumes from its last event.
    if (id) await follow(id).catch(() => {});
    await wait(signal, MS_PER_EVENT);
  }
}
