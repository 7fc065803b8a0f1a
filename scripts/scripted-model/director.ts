import type { Usage } from "./anthropic/cache.ts";
import { type Demo, demonstrate } from "./demo.ts";
import { REAL_PACE } from "./perform.ts";
import type { Pace, Part, Question, Reply, Script } from "./reply.ts";

export interface DirectorOptions {
  demos?: Demo[];
  /** For replies that name none. By default, a real model's. */
  pace?: Pace;
  /** In tokens, in place of the model's own. */
  contextWindow?: number;
  /** Whether to keep every request, as tests need. A server that runs for long should not. */
  record?: boolean;
}

/** One request that was accepted, and what became of it. */
export interface Exchange {
  body: unknown;
  /** What has been used so far. */
  usage: Usage;
  state: "streaming" | "finished" | "aborted";
}

/** Decides what the scripted model says next, and keeps the record, for any wire format. */
export class Director {
  readonly apiKey = "scripted-model-key";
  readonly exchanges: Exchange[] = [];
  /** Why each request that the real API would refuse was refused. */
  readonly refusals: string[] = [];
  pace: Pace;
  contextWindow: number | undefined;
  readonly #demos: Demo[];
  readonly #record: boolean;
  readonly #queue: Script[] = [];

  constructor({
    demos = [],
    pace = REAL_PACE,
    contextWindow,
    record = true,
  }: DirectorOptions = {}) {
    this.pace = pace;
    this.contextWindow = contextWindow;
    this.#demos = demos;
    this.#record = record;
  }

  /** The body of each accepted request. */
  get requests(): unknown[] {
    return this.exchanges.map(({ body }) => body);
  }

  /** Answers the next requests, one each. With none left, the demonstrations answer. */
  enqueue(...scripts: Script[]): void {
    this.#queue.push(...scripts);
  }

  /** Forgets what was queued and what was recorded. */
  reset(): void {
    for (const list of [this.#queue, this.exchanges, this.refusals]) list.length = 0;
  }

  accept(body: unknown, usage: Usage): Exchange {
    const exchange: Exchange = { body, usage, state: "streaming" };
    if (this.#record) this.exchanges.push(exchange);
    return exchange;
  }

  replyTo(question: Question): Exclude<Reply, Part[]> {
    const script = this.#queue.shift() ?? demonstrate(this.#demos, question);
    const reply = typeof script === "function" ? script(question) : script;
    return Array.isArray(reply) ? { blocks: reply } : reply;
  }
}
