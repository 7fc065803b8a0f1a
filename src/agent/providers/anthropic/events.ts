import type Anthropic from "@anthropic-ai/sdk";
import type { Usage } from "../../../protocol/conversation.ts";
import { NO_USAGE } from "../../../protocol/usage.ts";
import type { ModelEvent, StopReason } from "../../provider.ts";
import { webEventsOf } from "./web.ts";

type StreamEvent = Anthropic.RawMessageStreamEvent;

const STOP_REASONS: Record<Anthropic.StopReason | "compaction", StopReason> = {
  end_turn: "done",
  stop_sequence: "done",
  tool_use: "done",
  pause_turn: "paused",
  compaction: "paused",
  max_tokens: "cut_off",
  refusal: "refused",
  schema_enforcement_failed: "malformed",
  model_context_window_exceeded: "context_full",
};

export function forbidsCalls(event: StreamEvent): boolean {
  const reason = event.type === "message_delta" && event.delta.stop_reason;
  return reason === "refusal" || reason === "schema_enforcement_failed";
}

/** Turns the Messages API's events into ours. Blocks that we do not read are rebuilt whole. */
export class EventTranslator {
  readonly #uniqueCallId: (given?: string) => string;
  #block: Record<string, unknown> = {};
  #serverToolJson = "";
  #usage = NO_USAGE;

  constructor(uniqueCallId: (given?: string) => string) {
    this.#uniqueCallId = uniqueCallId;
  }

  translate(event: StreamEvent): ModelEvent[] {
    switch (event.type) {
      case "message_start":
        return [this.#countUsage(event.message.usage)];
      case "content_block_start":
        return this.#startBlock(event.content_block);
      case "content_block_delta":
        return this.#extendBlock(event.delta);
      case "content_block_stop":
        return [...this.#unstreamedInput(), ...this.#endBlock()];
      case "message_delta": {
        const usage = this.#countUsage(event.usage);
        const reason = event.delta.stop_reason;
        return reason ? [usage, { type: "stop", reason: STOP_REASONS[reason] ?? "done" }] : [usage];
      }
      default:
        return [];
    }
  }

  #startBlock(block: Anthropic.ContentBlock): ModelEvent[] {
    this.#block = { ...block };
    this.#serverToolJson = "";
    switch (block.type) {
      case "text":
        return [{ type: "text_delta", text: block.text }];
      case "tool_use": {
        const { id, name, input: _, ...native } = block;
        return [{ type: "call_start", id: this.#uniqueCallId(id), name, native }];
      }
      case "thinking":
        return [{ type: "status", text: "Thinking…" }];
      default:
        return [];
    }
  }

  #extendBlock(delta: Anthropic.RawContentBlockDelta): ModelEvent[] {
    const block = this.#block;
    if (delta.type === "text_delta") return [{ type: "text_delta", text: delta.text }];
    if (delta.type === "input_json_delta") {
      if (delta.partial_json) block.input = {};
      if (block.type === "tool_use") return [{ type: "call_delta", json: delta.partial_json }];
      this.#serverToolJson += delta.partial_json;
    } else if (delta.type === "citations_delta") {
      block.citations = [...((block.citations as unknown[] | null) ?? []), delta.citation];
    } else {
      // Thinking, its signature and a compaction's summary each add to the field of their name.
      for (const [field, more] of Object.entries(delta)) {
        if (field !== "type" && typeof more === "string")
          block[field] = (block[field] ?? "") + more;
      }
    }
    return [];
  }

  /** A compatible endpoint may give a call's input whole, at the start of its block. */
  #unstreamedInput(): ModelEvent[] {
    const json = JSON.stringify(this.#block.type === "tool_use" ? (this.#block.input ?? {}) : {});
    return json === "{}" ? [] : [{ type: "call_delta", json }];
  }

  #endBlock(): ModelEvent[] {
    const block = this.#block;
    if (block.type === "tool_use") return [{ type: "call_end" }];
    if (block.type === "text") {
      const native = block.citations ? { citations: block.citations } : undefined;
      return [{ type: "text_end", native }];
    }
    if (this.#serverToolJson) block.input = JSON.parse(this.#serverToolJson);
    return (
      webEventsOf(block as unknown as Anthropic.ContentBlock) ?? [{ type: "native", native: block }]
    );
  }

  /** Counts are running totals, and one that is missing has not changed. */
  #countUsage(counts: Partial<Anthropic.MessageDeltaUsage> | undefined): ModelEvent {
    const webSearches = counts?.server_tool_use?.web_search_requests ?? this.#usage.webSearches;
    const usage: Usage = {
      inputTokens: counts?.input_tokens ?? this.#usage.inputTokens,
      outputTokens: counts?.output_tokens ?? this.#usage.outputTokens,
      cacheReadTokens: counts?.cache_read_input_tokens ?? this.#usage.cacheReadTokens,
      cacheWriteTokens: counts?.cache_creation_input_tokens ?? this.#usage.cacheWriteTokens,
      ...(webSearches ? { webSearches } : {}),
    };
    this.#usage = usage;
    return { type: "usage", usage };
  }
}
