import type OpenAI from "openai";
import type { Usage } from "../../../protocol/conversation.ts";
import { ModelError, type ModelEvent, type StopReason } from "../../provider.ts";
import { CallAssembler } from "./calls.ts";
import { joinThoughts, ThinkTagFilter, type Thoughts } from "./thoughts.ts";

type Delta = OpenAI.ChatCompletionChunk.Choice.Delta & Thoughts;

/** Any other reason, `stop` included, ends a response whose calls should run. */
const STOP_REASONS: Record<string, StopReason> = {
  length: "cut_off",
  model_length: "cut_off",
  content_filter: "refused",
};

/** Turns the chunks of a Chat Completions stream into our events. */
export class ChunkTranslator {
  readonly #calls: CallAssembler;
  readonly #thinkTag = new ThinkTagFilter();
  #thoughts: Thoughts = {};
  #isThinking = false;
  /** Outputs may not interleave, so prose that comes amid calls follows them. */
  #lateProse = "";
  /** Space alone is no answer, and many open models write some before each call. */
  #leadingSpace: string | undefined = "";
  #stop: StopReason | undefined;

  constructor(uniqueCallId: (given?: string) => string) {
    this.#calls = new CallAssembler(uniqueCallId);
  }

  *translate({ choices, usage }: Partial<OpenAI.ChatCompletionChunk>): Generator<ModelEvent> {
    const choice = choices?.[0];
    const reason: string | null | undefined = choice?.finish_reason;
    if (reason === "error") throw new ModelError("transient", "The model's answer broke off.");
    if (usage) yield { type: "usage", usage: usageOf(usage) };
    if (choice?.delta) yield* this.#read(choice.delta);
    if (reason) this.#stop = STOP_REASONS[reason] ?? "done";
    // Some endpoints give no reason, and end with a chunk that has only the usage.
    else if (!choice && usage?.completion_tokens) this.#stop ??= "done";
  }

  /** Usage follows the reason for stopping, so only the end of the stream ends the response. */
  *end(): Generator<ModelEvent> {
    if (!this.#stop) return;
    if (this.#stop !== "refused") {
      yield* this.#write(this.#thinkTag.flush());
      yield* this.#releaseThoughts();
      yield* this.#calls.drain(true);
      if (this.#lateProse.trim()) yield { type: "text_delta", text: this.#lateProse };
    }
    yield { type: "stop", reason: this.#stop };
  }

  *#read(delta: Delta): Generator<ModelEvent> {
    yield* this.#think(delta);
    const content = textOf(delta.content) || delta.refusal;
    if (content) yield* this.#write(this.#thinkTag.push(content));
    if (!delta.tool_calls?.length) return;
    yield* this.#write(this.#thinkTag.flush());
    // An endpoint that demands its reasoning with each call wants even an empty one.
    this.#isThinking ||= !this.#calls.isWriting && this.#thoughts.reasoning_content === "";
    yield* this.#releaseThoughts();
    for (const fragment of delta.tool_calls) this.#calls.add(fragment);
    yield* this.#calls.drain(false);
  }

  *#write({ inline, prose }: { inline?: string; prose?: string }): Generator<ModelEvent> {
    if (inline) yield* this.#think({ inline });
    if (!prose) return;
    if (this.#calls.isWriting) this.#lateProse += prose;
    else if (this.#leadingSpace !== undefined && !prose.trim()) this.#leadingSpace += prose;
    else {
      yield* this.#releaseThoughts();
      yield { type: "text_delta", text: (this.#leadingSpace ?? "") + prose };
      this.#leadingSpace = undefined;
    }
  }

  *#think(more: Thoughts): Generator<ModelEvent> {
    joinThoughts(this.#thoughts, more);
    const hasWords = more.reasoning || more.reasoning_content || more.inline;
    if (this.#isThinking || !(hasWords || more.reasoning_details?.length)) return;
    this.#isThinking = true;
    yield { type: "status", text: "Thinking…" };
  }

  /** They go ahead of the output that they led to, which may be the last to be committed. */
  *#releaseThoughts(): Generator<ModelEvent> {
    if (!this.#isThinking) return;
    yield { type: "native", native: this.#thoughts };
    this.#thoughts = {};
    this.#isThinking = false;
  }
}

/** Some endpoints give a list of parts in place of a string. */
function textOf(
  content: string | { text?: string }[] | null | undefined,
): string | null | undefined {
  return Array.isArray(content) ? content.map(({ text }) => text ?? "").join("") : content;
}

/** `prompt_tokens` includes the cached ones, which each maker reports in a place of its own. */
function usageOf(
  usage: OpenAI.CompletionUsage & { prompt_cache_hit_tokens?: number; cached_tokens?: number },
): Usage {
  const details = usage.prompt_tokens_details;
  const read = details?.cached_tokens ?? usage.prompt_cache_hit_tokens ?? usage.cached_tokens ?? 0;
  const written = details?.cache_write_tokens ?? 0;
  const prompt = usage.prompt_tokens ?? 0;
  return {
    inputTokens: Math.max(0, prompt - read - written),
    // Where reasoning is left out of the completion's count, it is still in the total.
    outputTokens: Math.max(usage.completion_tokens ?? 0, (usage.total_tokens ?? 0) - prompt),
    cacheReadTokens: read,
    cacheWriteTokens: written,
  };
}
