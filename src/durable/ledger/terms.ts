import type { Price } from "../../agent/models/model.ts";
import type { TurnReport } from "../../agent/turn-report.ts";
import type { Usage } from "../../protocol/conversation.ts";
import type { WebBounds } from "./lookups.ts";

/** What a conversation asks of its tenant's ledger before one model call. */
export interface Bid {
  /** The id that its reservation will have. */
  id: string;
  user: string;
  price: Price;
  input: InputSize;
  web?: WebBounds;
  maxOutputTokens: number;
  /** Only a turn's first bid is held to the limits on turns and stored bytes. */
  opening?: { userStoredBytes: number };
}

/** No tokenizer makes more than one token of a byte, so bytes bound what is not yet counted. */
export interface InputSize {
  /** Names the model, the system prompt and the tools together. */
  prompt: string;
  bytesAfterPrompt: number;
  atMostTokens: number;
}

export interface Grant {
  inputTokens: number;
  maxOutputTokens: number;
  /** If the call is given all that a budget has left: what to say should that not be enough. */
  shortfall?: string;
}

/** What the call under one reservation came to. */
export interface Charge {
  reservation: string;
  usage: Usage;
  costMicros: number;
  estimatedMicros: number;
  /** The size of a request that began with this prompt, as its provider counted it. */
  counted?: { prompt: string; tokens: number };
}

/**
 * Goes with each bid and with the end of a turn, and may be sent any number of times. It settles
 * the conversation's reservation: by the charge that names it, or else in full.
 */
export interface Statement {
  conversation: string;
  charges: Charge[];
  report?: TurnReport;
}
