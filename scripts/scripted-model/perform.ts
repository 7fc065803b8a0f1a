import type { Block, Cue, Ending, Pace, StreamedReply } from "./reply.ts";

/** One moment of a reply, for a wire format to put into its own words. */
export type Beat =
  { type: "start" | "end"; block: Block } | { type: "delta"; block: Block; text: string } | Ending;

export interface Stage {
  pace: Pace;
  maxTokens: number;
  /** Whether a tool's arguments stream as they are written, and not in one burst at the end. */
  streamsArguments(tool: string): boolean;
}

/** About as fast as a large model writes. */
export const REAL_PACE: Pace = { chars: 16, everyMs: 40 };
export const UNPACED: Pace = { chars: 48, everyMs: 0 };

const CHARS_PER_TOKEN = 4;

export const tokensIn = (chars: number): number => Math.ceil(chars / CHARS_PER_TOKEN);

/** Plays a reply in time. Its last beat, and no other, is an `Ending`. */
export async function* perform(reply: StreamedReply, stage: Stage): AsyncGenerator<Beat> {
  for await (const beat of beats(reply, stage)) {
    yield beat;
    if (!("block" in beat)) return;
  }
}

async function* beats(reply: StreamedReply, stage: Stage): AsyncGenerator<Beat> {
  const pace = reply.pace ?? stage.pace;
  const clock = metronome(pace.everyMs);
  let room = stage.maxTokens * CHARS_PER_TOKEN;

  async function* follow(cue: Cue): AsyncGenerator<Beat> {
    if (cue.type !== "wait") return yield cue;
    await cue.until();
    clock.resume();
  }

  async function* write(block: Block): AsyncGenerator<Beat> {
    const streams = block.type !== "call" || stage.streamsArguments(block.name);
    let burst = "";
    yield { type: "start", block };
    for (const piece of block.pieces) {
      if (typeof piece !== "string") {
        yield* follow(piece);
        continue;
      }
      // The `u` flag keeps surrogate pairs whole.
      for (const [text] of piece.matchAll(new RegExp(`.{1,${pace.chars}}`, "gsu"))) {
        room -= text.length;
        if (room < 0) yield { type: "stop", reason: "max_tokens" };
        await clock.tick();
        if (streams) yield { type: "delta", block, text };
        else burst += text;
      }
    }
    if (burst) yield { type: "delta", block, text: burst };
    yield { type: "end", block };
  }

  for (const part of reply.blocks) yield* "pieces" in part ? write(part) : follow(part);
  const called = reply.blocks.some((part) => part.type === "call");
  yield { type: "stop", reason: reply.stop ?? (called ? "tool_use" : "end_turn") };
}

/** Ticks on a fixed schedule, so that late timers do not slow the pace. */
function metronome(everyMs: number) {
  let due = performance.now();
  return {
    /** Time spent waiting on a cue is not made up for. */
    resume() {
      due = Math.max(due, performance.now() - everyMs);
    },
    async tick() {
      due += everyMs;
      const wait = due - performance.now();
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    },
  };
}
