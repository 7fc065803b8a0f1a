import type { StepEnd } from "../../../agent/host.ts";
import { EMPTY_TALLY, type Tally } from "../../../agent/turn-report.ts";
import type { Part, Turn, Usage } from "../../../protocol/conversation.ts";
import { notFound } from "../../../protocol/errors.ts";
import { blocksOf, turnOfBlock } from "../../../protocol/reduce-block.ts";
import { NO_USAGE } from "../../../protocol/usage.ts";
import type { Viewer } from "../viewer.ts";
import { type Checkpoint, checkpointOf } from "./checkpoint.ts";

export const TURN_TABLES = `
  CREATE TABLE turns (
    id              INTEGER PRIMARY KEY,
    idempotency_key TEXT,
    json            TEXT NOT NULL
  );
  CREATE UNIQUE INDEX turns_by_key ON turns (idempotency_key) WHERE idempotency_key IS NOT NULL;
  CREATE TABLE parts (
    turn     INTEGER NOT NULL,
    position INTEGER NOT NULL,
    json     TEXT NOT NULL,
    PRIMARY KEY (turn, position)
  ) WITHOUT ROWID;`;

/** A turn, with what it takes to carry on with it after a restart. */
export interface TurnRecord {
  turn: Turn;
  checkpoint: Checkpoint;
  usage: Usage;
  tally: Tally;
  recoveries: number;
  stepEnd?: StepEnd;
  /** The origins that may frame its widgets. */
  viewer: Viewer;
}

export function newRecord(turn: Turn, viewer: Viewer): TurnRecord {
  const checkpoint = checkpointOf(turn.parts);
  return { turn, checkpoint, usage: NO_USAGE, tally: { ...EMPTY_TALLY }, recoveries: 0, viewer };
}

/** What the user sees of each turn. The model's view is the transcript. */
export class Turns {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** Turns count from 1, so this is 0 before the first. */
  get lastId(): number {
    return this.#sql.exec<{ id: number | null }>("SELECT max(id) AS id FROM turns").one().id ?? 0;
  }

  all(): Turn[] {
    const rows = this.#sql.exec<{ json: string }>("SELECT json FROM turns ORDER BY id");
    const turns = Array.from(rows, ({ json }): Turn => JSON.parse(json).turn);
    const parts = this.#sql.exec<{ turn: number; json: string }>(
      "SELECT turn, json FROM parts ORDER BY turn, position",
    );
    for (const { turn, json } of parts) turns[turn - 1]?.parts.push(JSON.parse(json));
    return turns;
  }

  last(): TurnRecord | undefined {
    return this.#one("SELECT json FROM turns ORDER BY id DESC LIMIT 1");
  }

  get(id: number): TurnRecord {
    const record = this.#one("SELECT json FROM turns WHERE id = ?", id);
    if (record) return record;
    throw notFound("turn");
  }

  withBlock(block: string): Turn | undefined {
    const turn = this.#one("SELECT json FROM turns WHERE id = ?", turnOfBlock(block))?.turn;
    return turn && blocksOf(turn).some(({ id }) => id === block) ? turn : undefined;
  }

  begunWith(idempotencyKey: string): TurnRecord | undefined {
    return this.#one("SELECT json FROM turns WHERE idempotency_key = ?", idempotencyKey);
  }

  add(record: TurnRecord, idempotencyKey?: string): void {
    const row = [record.turn.id, idempotencyKey ?? null, withoutParts(record)];
    this.#sql.exec("INSERT INTO turns VALUES (?, ?, ?)", ...row);
    this.#writeParts(record.turn, []);
  }

  /** Writes only the parts that differ from `stored`, which is what the table holds now. */
  save(record: TurnRecord, stored: Part[]): void {
    this.#sql.exec("UPDATE turns SET json = ? WHERE id = ?", withoutParts(record), record.turn.id);
    this.#writeParts(record.turn, stored);
  }

  /** Gives a turn that has ended other parts. */
  replaceParts(turn: Turn, parts: Part[]): void {
    this.#writeParts({ ...turn, parts }, turn.parts);
  }

  #writeParts({ id, parts }: Turn, stored: Part[]): void {
    if (parts.length < stored.length) {
      this.#sql.exec("DELETE FROM parts WHERE turn = ? AND position >= ?", id, parts.length);
    }
    for (const [position, part] of parts.entries()) {
      if (part === stored[position]) continue;
      // A URL expires, so each snapshot signs its own.
      const json = JSON.stringify({ ...part, url: undefined });
      this.#sql.exec("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", id, position, json);
    }
  }

  #one(query: string, ...bindings: SqlStorageValue[]): TurnRecord | undefined {
    const [row] = this.#sql.exec<{ json: string }>(query, ...bindings);
    if (!row) return undefined;
    const record: TurnRecord = JSON.parse(row.json);
    const parts = this.#sql.exec<{ json: string }>(
      "SELECT json FROM parts WHERE turn = ? ORDER BY position",
      record.turn.id,
    );
    record.turn.parts = Array.from(parts, ({ json }) => JSON.parse(json));
    return record;
  }
}

function withoutParts(record: TurnRecord): string {
  return JSON.stringify({ ...record, turn: { ...record.turn, activity: undefined, parts: [] } });
}
