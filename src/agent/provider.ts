import type { Source, Usage } from "../protocol/conversation.ts";
import type { Model } from "./models/model.ts";
import type { Item } from "./transcript.ts";

export interface ToolDefinition {
  name: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

/** What a conversation pins: a thinking block's signature breaks if either changes. */
export interface Prompt {
  system: string;
  tools: ToolDefinition[];
  /** The provider's own tools to search and fetch are offered too. */
  web?: boolean;
}

export interface ModelRequest extends Prompt {
  transcript: readonly Item[];
  maxOutputTokens: number;
  /** A tool that the response must call. It is ignored unless the provider `canForceTool`. */
  forceTool?: string;
}

export type StopReason = "done" | "paused" | "cut_off" | "refused" | "malformed" | "context_full";

/** Outputs come one after another, never interleaved. A stream that ends well ends with `stop`. */
export type ModelEvent =
  | { type: "text_delta"; text: string }
  | { type: "text_end"; native?: unknown }
  | { type: "call_start"; id: string; name: string; inline?: boolean; native?: unknown }
  | { type: "call_delta"; json: string }
  | { type: "call_end" }
  | { type: "native"; native: unknown; mayBeLast?: boolean }
  /** One search or fetch has ended. */
  | { type: "sources"; sources: Source[] }
  | { type: "status"; text: string }
  | { type: "usage"; usage: Usage }
  | { type: "stop"; reason: StopReason };

export interface Provider {
  readonly model: Model;
  readonly canForceTool: boolean;
  /** Makes one attempt. It fails with a `ModelError`, also if the model falls silent. */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
}

/**
 * - `transient`: the same request may work later.
 * - `transcript`: it cannot work with this transcript, but may with a compacted one.
 * - `permanent`: only the operator can mend it.
 */
export type ModelErrorKind = "transient" | "transcript" | "permanent";

export class ModelError extends Error {
  readonly kind: ModelErrorKind;
  /** Set when the provider answered with an error status, and so began no work. */
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(
    kind: ModelErrorKind,
    message: string,
    response: { status?: number; retryAfterMs?: number } = {},
  ) {
    super(message);
    this.kind = kind;
    this.status = response.status;
    this.retryAfterMs = response.retryAfterMs;
  }
}
