import { setTimeout as sleep } from "node:timers/promises";
import { type Question, showWidget, text } from "../../scripts/scripted-model/reply.ts";
import type { Benchmark } from "../benchmark.ts";
import { clientOf } from "../client.ts";
import { agentAt, type Contender, vitrineFor } from "../contenders.ts";
import { guest, originOf } from "../guest.ts";
import { enrol, startProduct } from "../product.ts";
import { PACED } from "../turn-cost.ts";
import { widgetOf } from "../widgets.ts";

const OBJECTS = {
  CONVERSATIONS: "Conversation",
  USERS: "User",
  TENANTS: "Tenant",
  DIRECTORY: "Directory",
};

/** Both go on writing for a moment after the last event. */
const SETTLE_MS = 1000;

const script = ({ step }: Question) =>
  step === 0
    ? { blocks: [showWidget("Regions", widgetOf(20_000))], pace: PACED }
    : [text("Finished.")];

async function rowsOf(origin: string, contender: Contender): Promise<number> {
  const takeRows = () => sleep(SETTLE_MS).then(() => clientOf(origin).json("/rows"));
  const ask = await contender();
  await takeRows();
  let received = "";
  await ask("Show it.", (text) => (received += text));
  if (!received.includes("Finished.")) throw new Error(`No end: ${received.slice(-500)}`);
  return takeRows();
}

export default {
  description: "rows written in all objects, alarms included, for a paced turn with a 20 KB widget",
  async *run() {
    const guests = [
      { ...(await guest("vitrine-rows", OBJECTS)), r2Buckets: ["WIDGETS", "FILES"] },
      await guest("ai-chat-rows", { Chat: "Chat" }),
    ];
    await using product = await startProduct({ guests });
    const [vitrine, agent] = [originOf(product, "vitrine-rows"), originOf(product, "ai-chat-rows")];
    product.model.enqueue(script, script, script, script);
    const [ours, theirs] = await Promise.all([
      rowsOf(vitrine, vitrineFor((await enrol(vitrine)).user)),
      rowsOf(agent, agentAt(agent)),
    ]);
    yield { Vitrine: ours, AIChatAgent: theirs, "AIChatAgent ×": theirs / ours };
  },
} satisfies Benchmark;
