export interface ToolResult {
  text: string;
  isError?: boolean;
}

/**
 * What the model wrote. `native` is the provider's own payload, which goes back to it untouched.
 * A call carries its result, so no transcript can hold one without the other.
 */
export type Output =
  | { type: "text"; text: string; native?: unknown }
  | Call
  | { type: "native"; native: unknown; mayBeLast?: boolean };

export type Call = {
  type: "call";
  id: string;
  name: string;
  input: object;
  result: ToolResult;
  /** The model wrote on without waiting for the result. */
  inline?: boolean;
  native?: unknown;
};

/** An image or a PDF. The transcript refers to it, and only a request holds its bytes. */
export interface Media {
  kind: "image" | "pdf";
  name: string;
  revision: string;
  mediaType: string;
  tokens: number;
  base64?: string;
}

export interface UserItem {
  type: "user";
  text: string;
  media?: Media[];
}

/** Outputs of one model response share a `step`. */
export type Item = UserItem | (Output & { step: number });

export type Exchange = UserItem | { type: "step"; step: number; outputs: Output[] };

/** Gathers each step's outputs, which a provider sends as one assistant message. */
export function exchangesOf(items: readonly Item[]): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const item of items) {
    const last = exchanges.at(-1);
    if (item.type === "user") exchanges.push(item);
    else if (last?.type === "step" && last.step === item.step) last.outputs.push(item);
    else exchanges.push({ type: "step", step: item.step, outputs: [item] });
  }
  return exchanges;
}

export function isCall(output: Output): output is Call {
  return output.type === "call";
}

/** Whether the model must hear how a call went before the turn can end. */
export function needsAnswer(output: Output): boolean {
  return isCall(output) && (!output.inline || output.result.isError === true);
}

/** Whether the model has something to answer: a user's message, or the results of its calls. */
export function awaitsModel(items: readonly Item[]): boolean {
  const last = exchangesOf(items).at(-1);
  return last !== undefined && (last.type === "user" || last.outputs.some(needsAnswer));
}
