import type { Mode } from "../protocol/blocks.ts";
import type { Turn, Usage, WidgetSummary } from "../protocol/conversation.ts";
import type { DeclaredQueries } from "../protocol/declared-queries.ts";
import type { TurnEvent } from "../protocol/events.ts";
import type { Attachment } from "../protocol/files.ts";
import type { Query, QueryResult, QueryShape } from "../protocol/query.ts";
import type { ModelRequest, Prompt, Provider, StopReason } from "./provider.ts";
import type { Item } from "./transcript.ts";

/** All that the loop needs from the place where it runs. */
export interface TurnHost {
  provider: Provider;
  meter: Meter;
  transcript: Transcript;
  output: TurnOutput;
  widgets: WidgetShelf;
  files: FileShelf;
  blocks: BlockShelf;
  breaker: Breaker;
  /** As of the latest `refreshPolicy`. It binds a conversation whatever tools that has pinned. */
  readonly mode: Mode;
  /** Whether the model may use the web, as of the same moment. */
  readonly web: boolean;
  refreshPolicy(): Promise<void>;
  /** Aborted when the user stops the turn. */
  signal: AbortSignal;
}

export interface Transcript {
  readonly prompt: Prompt;
  readonly items: readonly Item[];
  /** The size of the prompt and the items as JSON. */
  readonly bytes: number;
  append(items: Item[]): void;
  /** Only for an item that no request has carried yet. */
  amend(item: Item, amended: Item): void;
  /** Begins again with these items, under today's prompt. */
  restart(items: Item[]): void;
}

export interface StepEnd {
  reason: Exclude<StopReason, "malformed" | "context_full">;
  /** Only those count whose results wait for the model. */
  madeCalls: boolean;
}

/** What the user sees of the turn. */
export interface TurnOutput {
  readonly turn: Turn;
  /** How a step ended, if that is the last thing to have been committed. */
  readonly stepEnd: StepEnd | undefined;
  emit(event: TurnEvent): void;
  countCall(): void;
  /** The breaker answers this turn, so nothing that it shows is the model's work. */
  notePause(): void;
  /** Makes the writes in `change`, and all that was emitted, durable together. */
  commit(change: () => void, stepEnd?: StepEnd): void;
  /** Takes back all that was emitted since the last commit. */
  rewind(): void;
}

export interface WidgetShelf {
  all(): WidgetSummary[];
  find(title: string): WidgetSummary | undefined;
  source(widget: WidgetSummary): Promise<string>;
  /** The URL of an empty wrapper, for a call to stream into. */
  wrapperUrl(call: string): string;
  /** Stores a next version. It exists only once `publish` is called, inside a commit. */
  stage(title: string, code: string, queries: DeclaredQueries): Promise<StagedVersion>;
  /** The errors that a browser met in a call's widget, or nothing if none reports in time. */
  renderErrors(call: string): Promise<string[] | undefined>;
}

export interface BlockShelf {
  /** In a turn that a button began, the one block that may change. */
  readonly target: string | undefined;
  /** How many blocks this turn has finished each way, replacements included. */
  readonly ready: number;
  readonly invalid: number;
  turnWith(block: string): Turn | undefined;
}

/** A turn is `on_trial` after a failure, and its success clears the user's record. */
export type Admission = { type: "healthy" | "on_trial" } | Pause;

export interface Pause {
  type: "paused";
  /** Why the latest turn failed. */
  cause: string;
  /** Until the next probe. */
  seconds: number;
}

interface Breaker {
  admit(): Promise<Admission>;
  fail(cause: string): Promise<void>;
  close(): Promise<void>;
}

/** A query that is not valid is refused with a `VitrineError` that says how to mend it. */
export interface FileShelf {
  all(): Promise<Attachment[]>;
  check(query: Query): Promise<QueryShape>;
  query(query: Query, bounds: { maxRows: number; maxChars: number }): Promise<QueryResult>;
  base64(revision: string): Promise<string>;
}

interface StagedVersion {
  widget: string;
  title: string;
  version: number;
  url: string;
  publish(): void;
}

/** Stands around every model call, so that spending can be capped before it happens. */
export interface Meter {
  reserve(worstCase: WorstCase): Promise<Reservation>;
  /** What to end the turn with if the last call was cut off, when a budget is the reason. */
  readonly shortfall: Error | undefined;
}

/** A request with its size. The size must be at least the number of its tokens. */
export type WorstCase = ModelRequest & { inputBytes: number };

export interface Reservation {
  /** Perhaps fewer than were asked for. */
  maxOutputTokens: number;
  settle(outcome: CallOutcome): void;
}

/** A `severed` call used more than it got to report; a `refused` one was never begun. */
export type CallOutcome =
  | { type: "finished"; usage: Usage }
  | { type: "severed"; usage: Usage | undefined; outputBytes: number; lookups?: number }
  | { type: "refused" };
