import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";

/** Limits the calls of each viewer and of the link. Never of an address: a school shares one. */
export class Pace {
  readonly #byViewer = new Map<string, number>();
  #calls = 0;
  #windowEnds = 0;
  readonly #perViewer: number;
  readonly #perLink: number;

  constructor(
    perViewer: number = LIMITS.viewerCallsPerWindow,
    perLink: number = LIMITS.linkCallsPerWindow,
  ) {
    this.#perViewer = perViewer;
    this.#perLink = perLink;
  }

  admit(viewer: string): void {
    const now = Date.now();
    if (now >= this.#windowEnds) {
      this.#byViewer.clear();
      this.#calls = 0;
      this.#windowEnds = now + LIMITS.linkWindowMs;
    }
    const own = this.#byViewer.get(viewer) ?? 0;
    // A refused call is not counted, so one viewer cannot use up the link's share.
    if (own >= this.#perViewer || this.#calls >= this.#perLink) {
      const seconds = Math.ceil((this.#windowEnds - now) / 1000);
      throw new VitrineError("rate_limited", "Too many calls. Try again in a moment.", seconds);
    }
    this.#byViewer.set(viewer, own + 1);
    this.#calls++;
  }
}
