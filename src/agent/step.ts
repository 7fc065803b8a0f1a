import { LIMITS } from "../protocol/limits.ts";
import { BLOCK_TOOL, mustShowBlockNow, showsOnlyBlocks } from "./blocks/demand.ts";
import { mediaTokensIn, withMediaData } from "./files/media.ts";
import type { StepEnd, TurnHost } from "./host.ts";
import { callModel, type OutputEvent } from "./model-call.ts";
import { OpenCall } from "./open-call.ts";
import { ModelError, type StopReason } from "./provider.ts";
import { withRetries } from "./retry.ts";
import { Coalescer } from "./streaming/coalescer.ts";
import { type Item, needsAnswer, type ToolResult } from "./transcript.ts";

type CallItem = Item & { type: "call" };

/** Looks at how a finished call turned out, and may amend its result. */
type Review = () => Promise<void>;

/** One response of the model: shows it as it streams, and runs each call as soon as it is whole. */
export function runStep(host: TurnHost): Promise<StepEnd> {
  const reviews: Review[] = [];
  return withRetries(host, async () => {
    // An attempt that broke off may have finished some calls.
    await runReviews(reviews);
    return attemptStep(host, reviews);
  });
}

async function runReviews(reviews: Review[]): Promise<void> {
  for (const review of reviews.splice(0)) await review();
}

async function attemptStep(host: TurnHost, reviews: Review[]): Promise<StepEnd> {
  const { prompt, items, bytes } = host.transcript;
  const request = {
    ...prompt,
    transcript: await withMediaData(items, host.files),
    inputBytes: bytes + mediaTokensIn(items),
    maxOutputTokens: LIMITS.outputTokensPerStep,
    forceTool: (await mustShowBlockNow(host)) ? BLOCK_TOOL : undefined,
  };
  const step = new Step(host, reviews);
  try {
    return await step.end(await callModel(host, request, (event) => step.take(event)));
  } finally {
    step.close();
  }
}

const isLooseEnd = (item: Item | undefined) => item?.type === "native" && !item.mayBeLast;

class Step {
  readonly #host: TurnHost;
  /** Any number that no earlier step has will do. */
  readonly #step: number;
  readonly #prose: Coalescer;
  /** Whole outputs that are not committed yet. */
  #held: Item[] = [];
  #text = "";
  #call: OpenCall | undefined;
  readonly #calls: CallItem[] = [];
  readonly #reviews: Review[];

  constructor(host: TurnHost, reviews: Review[]) {
    this.#host = host;
    this.#reviews = reviews;
    this.#step = host.transcript.items.length;
    this.#prose = new Coalescer((text) => {
      if (!showsOnlyBlocks(host)) host.output.emit({ type: "text", data: { text } });
    });
  }

  take(event: OutputEvent): Promise<void> | void {
    switch (event.type) {
      case "text_delta":
        return this.#addText(event.text);
      case "text_end":
        return this.#endText(event.native);
      case "call_start":
        this.#endText();
        this.#call?.abandon();
        this.#call = new OpenCall(event, this.#host, this.#calls.length);
        return;
      case "call_delta":
        return this.#call?.push(event.json);
      case "call_end":
        return this.#endCall();
      case "native":
        this.#held.push({ ...event, step: this.#step });
        return;
      case "sources":
        return this.#host.output.emit({ type: "sources", data: { sources: event.sources } });
      case "status":
        return this.#host.output.emit({ type: "status", data: { text: event.text } });
    }
  }

  async end(reason: StopReason): Promise<StepEnd> {
    if (reason === "malformed")
      throw new ModelError("transient", "The model's answer was garbled.");
    if (reason === "context_full") throw new ModelError("transcript", "The context is full.");
    const outcome = () => ({ reason, madeCalls: this.#calls.some(needsAnswer) });
    if (reason !== "refused") {
      this.#endText();
      await this.#endCall(reason === "cut_off");
      // An assistant message may not end in thinking, unless the model is to go on from there.
      while (reason !== "paused" && isLooseEnd(this.#held.at(-1))) this.#held.pop();
      this.#commit({ end: outcome() });
      await runReviews(this.#reviews);
    }
    return outcome();
  }

  close(): void {
    this.#prose.flush();
    this.#call?.abandon();
  }

  #addText(text: string): void {
    if (!this.#text && text && this.#startsParagraph()) this.#prose.add("\n\n");
    this.#text += text;
    this.#prose.add(text);
    this.#prose.release();
  }

  /** Prose on both sides of something unseen, such as a call for guidelines, must not run together. */
  #startsParagraph(): boolean {
    const previous = this.#held.at(-1) ?? this.#host.transcript.items.at(-1);
    const goesOn = previous?.type === "text" && previous.step === this.#step;
    return !goesOn && this.#host.output.turn.parts.at(-1)?.type === "text";
  }

  #endText(native?: unknown): void {
    this.#prose.flush();
    const text = this.#text.toWellFormed();
    this.#text = "";
    if (text.trim()) this.#held.push({ type: "text", text, native, step: this.#step });
  }

  async #endCall(cutOff = false): Promise<void> {
    if (!this.#call) return;
    const { call, apply, review } = await this.#call.finish(cutOff);
    this.#call = undefined;
    const item = { ...call, step: this.#step };
    this.#held.push(item);
    this.#calls.push(item);
    if (review) this.#reviews.push(async () => this.#amend(item, await review()));
    this.#host.output.countCall();
    this.#commit({ apply });
  }

  #commit({ apply, end }: { apply?: () => void; end?: StepEnd }): void {
    this.#host.output.commit(() => {
      this.#host.transcript.append(this.#held);
      apply?.();
    }, end);
    this.#held = [];
  }

  #amend(item: CallItem, result: ToolResult | undefined): void {
    if (!result) return;
    const amended = { ...item, result };
    this.#calls[this.#calls.indexOf(item)] = amended;
    this.#host.output.commit(() => this.#host.transcript.amend(item, amended));
  }
}
