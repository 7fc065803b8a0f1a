export interface Standing {
  answer: string;
  votes: number;
}

type Placed = Standing & { place: number };

/** The answers to one question, kept in order of votes. A vote moves one answer, by one swap. */
export class Ranking {
  voters = 0;
  readonly #ranked: Placed[] = [];
  readonly #byAnswer = new Map<string, Placed>();
  /** For each number of votes, how many answers have more: the place of the first that has it. */
  readonly #ahead: number[] = [];

  add(answer: string): void {
    const entry = this.#byAnswer.get(answer) ?? this.#enter(answer);
    const first = this.#ahead[entry.votes] ?? 0;
    this.#swap(entry, first);
    this.#ahead[entry.votes++] = first + 1;
    this.voters++;
  }

  remove(answer: string): void {
    const entry = this.#byAnswer.get(answer);
    if (!entry) return;
    const last = (this.#ahead[--entry.votes] ?? 0) - 1;
    this.#swap(entry, last);
    this.#ahead[entry.votes] = last;
    this.voters--;
    if (entry.votes > 0) return;
    this.#ranked.pop();
    this.#byAnswer.delete(answer);
  }

  /** Ties go by name, or their order would change with each vote. */
  top(count = Infinity): Standing[] {
    return this.#ranked
      .slice(0, count)
      .map(({ answer, votes }) => ({ answer, votes }))
      .sort((a, b) => b.votes - a.votes || (a.answer < b.answer ? -1 : 1));
  }

  #enter(answer: string): Placed {
    const entry = { answer, votes: 0, place: this.#ranked.length };
    this.#ranked.push(entry);
    this.#byAnswer.set(answer, entry);
    return entry;
  }

  #swap(entry: Placed, place: number): void {
    const other = this.#ranked[place] as Placed;
    [entry.place, other.place] = [place, entry.place];
    this.#ranked[entry.place] = entry;
    this.#ranked[other.place] = other;
  }
}
