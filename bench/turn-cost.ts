import { type StreamedReply, text } from "../scripts/scripted-model/reply.ts";
import type { Contender } from "./contenders.ts";
import { medians } from "./measure.ts";
import type { Product } from "./product.ts";

/** 12 characters 20 times a second. */
export const PACED = { chars: 12, everyMs: 50 };
export const UNPACED = { chars: 12, everyMs: 0 };

const FAILURE = /"status":"(failed|invalid)"|"reason":"error"|tool-\w+-error|"error":true/;

/** The median CPU of workerd for one turn, and the bytes that the client receives. */
export function turnCost(product: Product, contender: Contender, reply: StreamedReply) {
  return medians(async () => {
    product.model.reset();
    product.model.enqueue(reply, [text("Finished.")]);
    const ask = await contender();
    let received = "";
    const cost = await product.costOf(() => ask("Show it.", (text) => (received += text)));
    if (FAILURE.test(received) || !/Finished\.|"reason":"done"/.test(received)) {
      throw new Error(`The turn did not finish: ${received.slice(-500)}`);
    }
    return { "CPU ms": cost["CPU ms"], bytes: Buffer.byteLength(received) };
  });
}
