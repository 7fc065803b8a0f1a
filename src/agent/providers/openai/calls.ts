import type OpenAI from "openai";
import type { ModelEvent } from "../../provider.ts";
import { JsonExtent } from "../../streaming/json-extent.ts";

/** Gemini signs a call in `extra_content`, and demands that back. */
export type CallDelta = Partial<OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall> & {
  extra_content?: unknown;
};

interface PendingCall {
  index?: number;
  id?: string;
  name?: string;
  native?: object;
  /** Arguments that have not been passed on. */
  json: string;
  hasArguments: boolean;
  extent: JsonExtent;
  isStarted: boolean;
}

/**
 * Sorts fragments into calls, and passes those on one after another. Indexes may be missing or
 * reused, ids blank or repeated, names late or repeated, and two calls interleaved.
 */
export class CallAssembler {
  readonly #uniqueId: (given?: string) => string;
  readonly #calls: PendingCall[] = [];
  #current = 0;

  constructor(uniqueId: (given?: string) => string) {
    this.#uniqueId = uniqueId;
  }

  get isWriting(): boolean {
    return this.#calls.length > 0;
  }

  add({ index, id, function: given, extra_content }: CallDelta): void {
    const raw = given?.arguments ?? "";
    const json = typeof raw === "string" ? raw : JSON.stringify(raw);
    const call = this.#ownerOf(index ?? undefined, id?.trim(), given?.name, json);
    call.id ||= id;
    call.name = given?.name || call.name;
    if (extra_content) call.native = { extra_content };
    call.json += json;
    call.hasArguments ||= json !== "";
    call.extent.take(json);
  }

  /** What can be passed on. The last call stays open until the response is `finished`. */
  *drain(finished: boolean): Generator<ModelEvent> {
    for (let call = this.#calls[this.#current]; call; call = this.#calls[++this.#current]) {
      if (!finished && !(call.name && call.hasArguments)) return;
      if (!call.isStarted) {
        call.isStarted = true;
        const { id, name, native } = call;
        yield { type: "call_start", id: this.#uniqueId(id), name: name || "unnamed", native };
      }
      if (call.json) yield { type: "call_delta", json: call.json };
      call.json = "";
      const isFollowed = call.extent.isClosed && this.#current + 1 < this.#calls.length;
      if (!finished && !isFollowed) return;
      yield { type: "call_end" };
    }
  }

  #ownerOf(
    index: number | undefined,
    id = "",
    name: string | undefined,
    json: string,
  ): PendingCall {
    const atIndex = this.#calls.filter((call) => index === undefined || call.index === index);
    const known =
      atIndex.findLast((call) => id && call.id === id) ??
      atIndex.at(-1) ??
      (id || name ? undefined : this.#calls.at(-1));
    if (known) {
      const isRenamed = name && known.name && name !== known.name;
      const hasNewId = id && known.id && id !== known.id && (name || known.extent.isClosed);
      const beginsAgain = known.extent.isClosed && json.trimStart().startsWith("{");
      if (!isRenamed && !hasNewId && !beginsAgain) return known;
      // Its name may have come earlier, in a fragment that only seemed to repeat the last call's.
      if (!id && known.index === index) name ||= known.name;
    }
    const extent = new JsonExtent();
    const call = { index, name, json: "", hasArguments: false, extent, isStarted: false };
    this.#calls.push(call);
    return call;
  }
}
