import { costOf } from "../../src/agent/models/cost.ts";
import { KNOWN_MODELS } from "../../src/agent/models/table.ts";
import type { Director } from "../scripted-model/director.ts";

/** What the model would charge each tenant, by its own record and not the ledger's. */
export class Bill {
  readonly #micros = new Map<string, number>();
  readonly #model: Director;

  constructor(model: Director) {
    this.#model = model;
  }

  /** Takes the requests that have ended off the model's record, which would grow without end. */
  collect(): void {
    const { exchanges } = this.#model;
    for (const exchange of exchanges.splice(0)) {
      const { body, usage, state } = exchange;
      if (state === "streaming") exchanges.push(exchange);
      if (state === "streaming" || usage.output_tokens === 0) continue;
      const { model, messages } = body as { model: string; messages: unknown[] };
      const tenant = /(t\d+)_c/.exec(JSON.stringify(messages[0]))?.[1];
      const price = KNOWN_MODELS[model]?.price;
      if (!tenant || !price) throw new Error(`A request to ${model} cannot be billed.`);
      const micros = costOf(
        { price },
        {
          inputTokens: usage.input_tokens,
          outputTokens: usage.output_tokens,
          cacheReadTokens: usage.cache_read_input_tokens,
          cacheWriteTokens: usage.cache_creation_input_tokens,
        },
      );
      this.#micros.set(tenant, this.microsOf(tenant) + micros);
    }
  }

  microsOf(tenant: string): number {
    return this.#micros.get(tenant) ?? 0;
  }
}
