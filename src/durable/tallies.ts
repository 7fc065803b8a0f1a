import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { StorageCall, StorageResult, Tally } from "../protocol/storage.ts";
import { Ranking } from "./ranking.ts";

export const ANSWERS_TABLE = `
  CREATE TABLE answers (
    space    TEXT NOT NULL,
    voter    TEXT NOT NULL,
    question TEXT NOT NULL,
    answer   TEXT NOT NULL,
    PRIMARY KEY (space, voter, question)
  ) WITHOUT ROWID;`;

type Place = [space: string, voter: string, question: string];

/** How many gave each answer to each question of a space, and how many answers that makes. */
interface Counts {
  questions: Map<string, Ranking>;
  answers: number;
}

const AT_PLACE = "space = ? AND voter = ? AND question = ?";

/**
 * The `tally` scope of a widget's storage. A key is a question, and its value the voter's own
 * answer: of all the others, a voter learns only the totals.
 */
export class Tallies {
  readonly #sql: SqlStorage;
  /** Counted from the rows on waking, so that a vote writes one row and totals cannot drift. */
  readonly #counts = new Map<string, Counts>();
  #revision = 0;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  call(space: string, voter: string, call: StorageCall): StorageResult {
    if (call.op === "entries") return { entries: this.#answersOf(space, voter) };
    if (call.op === "list") {
      const questions = this.#answersOf(space, voter).map(([question]) => question);
      return { keys: questions.filter((question) => question.startsWith(call.prefix)) };
    }
    const place: Place = [space, voter, call.key];
    const before = this.#answerAt(place);
    const after = call.op === "set" ? checked(call.value) : call.op === "get" ? before : undefined;
    if (after !== before) this.#change(place, before, after);
    const deleted = call.op === "delete" ? before !== undefined : undefined;
    const tally = { ...this.tally(space, call.key), mine: after ?? null };
    return { value: after, deleted, tally };
  }

  tally(space: string, question: string): Tally {
    const ranking = this.counts(space).get(question) ?? new Ranking();
    const shown = ranking.top(LIMITS.tallyAnswersShown);
    // From the clock, so that it also rises across a restart.
    this.#revision = Math.max(this.#revision + 1, Date.now() * 1000);
    return {
      question,
      totals: Object.fromEntries(shown.map(({ answer, votes }) => [answer, votes])),
      voters: ranking.voters,
      revision: this.#revision,
    };
  }

  /** For each question, how many gave each answer. */
  counts(space: string): ReadonlyMap<string, Ranking> {
    return this.#countsOf(space).questions;
  }

  clear(space: string): void {
    this.#sql.exec("DELETE FROM answers WHERE space = ?", space);
    this.#counts.delete(space);
  }

  #answersOf(space: string, voter: string): [question: string, answer: string][] {
    const query = "SELECT question, answer FROM answers WHERE space = ? AND voter = ?";
    return [...this.#sql.exec(query, space, voter).raw<[string, string]>()];
  }

  #answerAt(place: Place): string | undefined {
    const [row] = this.#sql.exec<{ answer: string }>(
      `SELECT answer FROM answers WHERE ${AT_PLACE}`,
      ...place,
    );
    return row?.answer;
  }

  #change(place: Place, before: string | undefined, after: string | undefined): void {
    const [space, voter, question] = place;
    const counts = this.#countsOf(space);
    if (before === undefined) this.#checkRoom(space, voter, counts);
    if (after === undefined) this.#sql.exec(`DELETE FROM answers WHERE ${AT_PLACE}`, ...place);
    else this.#sql.exec("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?)", ...place, after);
    if (after !== undefined) count(counts, question, after, 1);
    if (before !== undefined) count(counts, question, before, -1);
  }

  #checkRoom(space: string, voter: string, counts: Counts): void {
    const { given } = this.#sql
      .exec<{ given: number }>(
        "SELECT count(*) AS given FROM answers WHERE space = ? AND voter = ?",
        space,
        voter,
      )
      .one();
    if (given >= LIMITS.tallyQuestionsPerVoter) {
      const message = `One person may answer ${LIMITS.tallyQuestionsPerVoter} questions.`;
      throw new VitrineError("too_large", message);
    }
    if (counts.answers >= LIMITS.tallyAnswers) {
      throw new VitrineError("too_large", `The tally is full, at ${LIMITS.tallyAnswers} answers.`);
    }
  }

  #countsOf(space: string): Counts {
    const known = this.#counts.get(space);
    if (known) return known;
    const counts: Counts = { questions: new Map(), answers: 0 };
    const rows = this.#sql.exec("SELECT question, answer FROM answers WHERE space = ?", space);
    for (const [question, answer] of rows.raw<[string, string]>())
      count(counts, question, answer, 1);
    this.#counts.set(space, counts);
    return counts;
  }
}

function count(counts: Counts, question: string, answer: string, change: 1 | -1): void {
  const ranking = counts.questions.get(question) ?? new Ranking();
  if (change > 0) ranking.add(answer);
  else ranking.remove(answer);
  if (ranking.voters > 0) counts.questions.set(question, ranking);
  else counts.questions.delete(question);
  counts.answers += change;
}

function checked(answer: unknown): string {
  if (typeof answer === "string" && answer.length <= LIMITS.tallyAnswerChars) {
    return answer.toWellFormed();
  }
  const message = `An answer is a text of at most ${LIMITS.tallyAnswerChars} characters.`;
  throw new VitrineError("invalid_request", message);
}
