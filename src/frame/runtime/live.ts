import type { StateChange, Tally } from "../../protocol/storage.ts";
import type { Line } from "./line.ts";
import { callStorage, STATE_CHANGE } from "./storage.ts";

/** What reaches beyond the widget: its data, and other people's votes and changes. */
export function liveCalls(line: Line) {
  function listen(hear: (change: StateChange) => void): void {
    addEventListener(STATE_CHANGE, (event) => hear((event as CustomEvent).detail));
    line.send({ type: "watch" });
    hear({ all: true });
  }

  return {
    /** Takes a call as JSON. The file that runs declared queries puts the public form in its place. */
    query: (json: string) => line.calls.make((id) => line.send({ type: "query", id, json })),

    /** Gives or changes this person's one answer. `null` withdraws it. */
    async vote(question: string, answer: unknown): Promise<void> {
      await callStorage(
        line,
        answer == null ? "delete" : "set",
        "tally",
        `${question}`,
        `${answer}`,
      );
    },

    /** Calls `draw` with a question's totals, soon and after each change. */
    tally(question: string, draw: (tally: Tally) => void): void {
      let latest: Tally;
      let mine: Tally["mine"] = null;
      listen(({ all, tallies = [] }) => {
        if (all) callStorage(line, "get", "tally", `${question}`);
        for (const tally of tallies) {
          if (tally.question !== `${question}`) continue;
          // A reply and a push can overtake each other. Only a reply says what is mine.
          if (!latest || tally.revision > latest.revision) latest = tally;
          if ("mine" in tally) mine = tally.mine;
          // With no prototype, "constructor" is an answer like any other.
          draw({ ...latest, totals: Object.setPrototypeOf(latest.totals, null), mine });
        }
      });
    },

    /** Calls `update` with the shared keys that changed, or with nothing when any may have. */
    watch(update: (keys?: string[]) => void): void {
      listen(({ all, keys }) => (all || keys?.[0]) && update(keys));
    },
  };
}
