import type { Api } from "../../client/api.ts";
import { sharesOf } from "../../client/links/shares.ts";
import { Visit } from "../../client/links/visit.ts";
import type { Share, ShareRequest } from "../../protocol/shares.ts";
import type { StorageCall, StorageResult, Tally } from "../../protocol/storage.ts";

type WidgetRequest = Extract<ShareRequest, { widget: string }>;

/** The latest reading of each question. */
type Readings = Map<string, Tally>;

/**
 * Adds the votes that were cast through a widget's link to its owner's own. The card visits the
 * link as a viewer who only reads, and only once the widget has asked for a tally.
 */
export class LinkVotes {
  readonly #own: Readings = new Map();
  readonly #viewers: Readings = new Map();
  readonly #announce: (tallies: Tally[]) => void;
  #visit: Visit | undefined;
  #revision = 0;
  #stopped = false;

  constructor(announce: (tallies: Tally[]) => void) {
    this.#announce = announce;
  }

  /** Makes the owner's call. A tally gets the viewers' votes, now or in a later announcement. */
  async storage(api: Api, subject: WidgetRequest, call: StorageCall): Promise<StorageResult> {
    const result = await api.storage(subject.conversation, subject.widget, call);
    if (!result.tally) return result;
    return { ...result, tally: this.#addTo(result.tally, () => sharesOf(api).find(subject)) };
  }

  #addTo(own: Tally, findLink: () => Promise<Share | undefined>): Tally {
    const isNew = !this.#own.has(own.question);
    keepLatest(this.#own, own);
    // Should the link not be found, the owner's own vote is still shown.
    if (isNew && this.#own.size === 1) findLink().then((link) => this.follow(link), console.warn);
    if (isNew) this.#read(own.question);
    return this.#sum(this.#own.get(own.question) ?? own);
  }

  follow(link: Share | undefined): void {
    if (!link || this.#visit || this.#stopped || this.#own.size === 0) return;
    this.#visit = new Visit({
      url: link.url,
      includeState: false,
      onNews: ({ all, restart, tallies = [] }) => {
        if (all || restart) for (const question of this.#own.keys()) this.#read(question);
        this.#hear(tallies);
      },
      onGone: () => {
        this.#visit = undefined;
        this.#viewers.clear();
        this.#announce(Array.from(this.#own.values(), (own) => this.#sum(own)));
      },
    });
    this.#visit.watch();
  }

  stop(): void {
    this.#stopped = true;
    this.#visit?.leave();
  }

  #read(question: string): void {
    const visit = this.#visit;
    visit
      ?.storage({ op: "get", scope: "tally", key: question })
      .then(({ tally }) => tally && visit === this.#visit && this.#hear([tally]), console.warn);
  }

  #hear(tallies: Tally[]): void {
    for (const tally of tallies) keepLatest(this.#viewers, tally);
    const asked = tallies.flatMap(({ question }) => this.#own.get(question) ?? []);
    this.#announce(asked.map((own) => this.#sum(own)));
  }

  #sum(own: Tally): Tally {
    const viewers = this.#viewers.get(own.question);
    const totals = new Map(Object.entries(viewers?.totals ?? {}));
    for (const [answer, count] of Object.entries(own.totals)) {
      totals.set(answer, (totals.get(answer) ?? 0) + count);
    }
    const voters = own.voters + (viewers?.voters ?? 0);
    return { ...own, totals: Object.fromEntries(totals), voters, revision: ++this.#revision };
  }
}

/** A reply and a push can overtake each other. */
function keepLatest(readings: Readings, tally: Tally): void {
  const known = readings.get(tally.question);
  if (!known || tally.revision > known.revision) readings.set(tally.question, tally);
}
