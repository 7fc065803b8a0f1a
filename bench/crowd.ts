import { setTimeout as sleep } from "node:timers/promises";
import { type Question, showWidget, text } from "../scripts/scripted-model/reply.ts";
import type { Contender } from "./contenders.ts";
import { percentile, repeat } from "./measure.ts";
import type { Product } from "./product.ts";
import { PACED } from "./turn-cost.ts";

const ELEMENTS = 2000;
const JOINING_AT_ONCE = 4;
const SETTLE_MS = 1000;

/** Four of the model's pieces. The last holds the element's number, and its end. */
const elementOf = (n: number) =>
  `<p>This order has left the warehouse#${String(n).padStart(6, "0")}#</p>`;
const NUMBER = /#(\d{6})#/g;

const ticksIn = (piece: unknown) => Math.ceil(String(piece).length / PACED.chars);

/** Paced streams that go on until they are told to end. */
export function crowdOf(product: Product, contender: Contender) {
  const call = showWidget("Orders", ...Array.from({ length: ELEMENTS }, (_, n) => elementOf(n)));
  const [openingTicks, elementTicks] = [ticksIn(call.pieces[0]), ticksIn(call.pieces[1])];
  const askedAt = new Map<string, number>();
  const turns: Promise<void>[] = [];
  let delays: number[] = [];

  function script({ text: id, step }: Question) {
    if (step > 0) return [text("Finished.")];
    askedAt.set(id, performance.now());
    return { blocks: [call], pace: PACED };
  }

  /** Delay counts from when an element was due, so a model that is held up hides none. */
  async function join(id: string): Promise<void> {
    const ask = await contender();
    const flowing = Promise.withResolvers<void>();
    product.model.enqueue(script, script);
    const turn = ask(id, (received) => {
      if (askedAt.has(id)) flowing.resolve();
      for (const [, n] of received.matchAll(NUMBER)) {
        const due = (openingTicks + (Number(n) + 1) * elementTicks) * PACED.everyMs;
        delays.push(performance.now() - Number(askedAt.get(id)) - due);
      }
    });
    turns.push(turn);
    await Promise.race([flowing.promise, turn]);
  }

  return {
    async growTo(size: number): Promise<void> {
      await repeat(size - turns.length, JOINING_AT_ONCE, () => join(crypto.randomUUID()));
      await sleep(SETTLE_MS);
    },
    async watch(ms: number) {
      delays = [];
      const cost = await product.costOf(() => sleep(ms));
      const streamSeconds = (turns.length * cost.ms) / 1000;
      const due = (turns.length * cost.ms) / (elementTicks * PACED.everyMs);
      // Streams that have stalled deliver no element to be late.
      const p99 = delays.length < 0.9 * due ? Number.POSITIVE_INFINITY : percentile(delays, 99);
      return { cpuMs: cost["CPU ms"] / streamSeconds, p99 };
    },
    async [Symbol.asyncDispose]() {
      call.pieces.length = 0;
      await Promise.all(turns);
      product.model.reset();
    },
  };
}
