import { LIMITS } from "../protocol/limits.ts";
import { clip } from "../protocol/text.ts";
import { showsOnlyBlocks } from "./blocks/demand.ts";
import type { TurnHost } from "./host.ts";
import type { ModelEvent } from "./provider.ts";
import { InputDecoder } from "./streaming/input-decoder.ts";
import { type Outcome, type ToolCall, ToolError } from "./tool.ts";
import { TOOLS } from "./tools/index.ts";
import type { Call } from "./transcript.ts";

type CallStart = Extract<ModelEvent, { type: "call_start" }>;

/** Providers let a model make up any name, and then refuse every request that holds it. */
const SENDABLE_NAME = /^[\w-]{1,64}$/;

/** A call that the model is still writing. However it goes wrong, it finishes with a result. */
export class OpenCall {
  readonly #start: CallStart;
  readonly #tool: ToolCall<unknown>;
  readonly #decoder: InputDecoder;

  constructor(start: CallStart, host: TurnHost, earlierCalls: number) {
    this.#start = SENDABLE_NAME.test(start.name) ? start : { ...start, name: "unknown" };
    this.#tool = openTool(start.name, host, earlierCalls);
    this.#decoder = new InputDecoder(this.#tool);
  }

  push(json: string): void {
    this.#decoder.push(json);
  }

  abandon(): void {
    this.#tool.abandon?.();
  }

  async finish(cutOff: boolean): Promise<{ call: Call } & Omit<Outcome, "result">> {
    const { id, name, inline, native } = this.#start;
    const decoded = this.#decoder.finish(cutOff);
    const input = "input" in decoded ? decoded.input : {};
    const { result, ...effects } =
      "input" in decoded ? await this.#run(input) : this.#fail(decoded.problem);
    return { call: { type: "call", id, name, input, result, inline, native }, ...effects };
  }

  async #run(input: object): Promise<Outcome> {
    try {
      return await this.#tool.run(input);
    } catch (error) {
      if (error instanceof ToolError) return this.#fail(error.message);
      throw error;
    }
  }

  #fail(problem: string): Outcome {
    const text = clip(`This call had no effect. ${problem}`, LIMITS.toolErrorChars);
    return { result: { text: text.toWellFormed(), isError: true }, apply: () => this.abandon() };
  }
}

function openTool(name: string, host: TurnHost, earlierCalls: number): ToolCall<unknown> {
  if (earlierCalls >= LIMITS.callsPerStep) {
    return refusing(`One response may make at most ${LIMITS.callsPerStep} calls.`);
  }
  const mode = showsOnlyBlocks(host) && host.mode === "both" ? "components" : host.mode;
  const tool = TOOLS[mode].find(({ definition }) => definition.name === name);
  return tool?.open(host) ?? refusing(`There is no tool named ${JSON.stringify(name)} here.`);
}

function refusing(problem: string): ToolCall<unknown> {
  return {
    run() {
      throw new ToolError(problem);
    },
  };
}
