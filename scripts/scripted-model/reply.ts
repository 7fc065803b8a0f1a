/**
 * What the scripted model says, in no provider's format.
 *
 * @example
 * const midway = gate();
 * model.enqueue([text("Here it is."), showWidget("Sales", "<h1>Q1</h1>", midway, "<p>Up</p>")]);
 * await midway.reached;
 * midway.open();
 */
export type Reply = Part[] | StreamedReply | FailedReply | RecordedReply;

/** A reply, or a way to make one from the question. */
export type Script = Reply | ((question: Question) => Reply);

export interface StreamedReply {
  blocks: Part[];
  /** By default `tool_use` after a call, and otherwise `end_turn`. */
  stop?: string;
  pace?: Pace;
  /** Writes the response in pieces of this size, even inside a character, and not event by event. */
  bytesPerWrite?: number;
}

interface FailedReply {
  status: number;
  message?: string;
  /** Seconds. */
  retryAfter?: number;
}

/** A provider's own events, sent as they are. */
interface RecordedReply {
  events: object[];
}

export interface Question {
  /** What the user last said. */
  text: string;
  /** How many replies the model has given since. */
  step: number;
  /** What the calls of the last of those returned. */
  results: { text: string; isError: boolean }[];
}

export interface Pace {
  chars: number;
  everyMs: number;
}

export type Part = Block | Cue;
export type Piece = string | Cue;

export type Block =
  | { type: "text" | "thinking"; pieces: Piece[] }
  | { type: "call"; name: string; id?: string; pieces: Piece[] };

/** Something that happens between two blocks, or between two pieces of one. */
export type Cue = { type: "wait"; until(): Promise<unknown> } | Ending;

export type Ending =
  { type: "stop"; reason: string } | { type: "error"; kind: string } | { type: "eof" };

export const text = (...pieces: Piece[]): Block => ({ type: "text", pieces });

export const thinking = (...pieces: Piece[]): Block => ({ type: "thinking", pieces });

export const call = (name: string, input: unknown): Block => rawCall(name, JSON.stringify(input));

/** A call whose arguments are this very text, valid JSON or not. */
export const rawCall = (name: string, ...pieces: Piece[]): Block => ({
  type: "call",
  name,
  pieces,
});

export function showWidget(
  heading: string | { title: string; loading_messages?: string[] },
  ...code: Piece[]
): Block {
  const fields = typeof heading === "string" ? { title: heading } : heading;
  const opening = JSON.stringify({ ...fields, widget_code: "" }).slice(0, -'"}'.length);
  const escaped = code.map((piece) =>
    typeof piece === "string" ? JSON.stringify(piece).slice(1, -1) : piece,
  );
  return rawCall("show_widget", opening, ...escaped, '"}');
}

export const renderComponent = (component: string, props: object, replaces?: string): Block =>
  call("render_component", { replaces, block: { component, props } });

/** Holds the reply until it is opened. `reached` settles once all before it has been sent. */
export function gate(): Cue & { reached: Promise<void>; open(): void } {
  const reached = Promise.withResolvers<void>();
  const opened = Promise.withResolvers<void>();
  const until = () => {
    reached.resolve();
    return opened.promise;
  };
  return { type: "wait", until, reached: reached.promise, open: opened.resolve };
}

export const pause = (ms: number): Cue => ({
  type: "wait",
  until: () => new Promise((resolve) => setTimeout(resolve, ms)),
});

/** Keeps the connection open and sends nothing more. */
export const silence = (): Cue => gate();

/** Closes the stream with no last event. */
export const eof = (): Cue => ({ type: "eof" });

/** An error event inside a successful response. */
export const streamError = (kind = "overloaded_error"): Cue => ({ type: "error", kind });

/** Ends the reply here with a stop reason, leaving the current block open. */
export const cutOff = (reason = "max_tokens"): Cue => ({ type: "stop", reason });
