import type { Transcript } from "../../../agent/host.ts";
import type { Prompt } from "../../../agent/provider.ts";
import type { Item } from "../../../agent/transcript.ts";

export const TRANSCRIPT_TABLE = `
  CREATE TABLE transcript (
    position INTEGER PRIMARY KEY,
    json     TEXT NOT NULL
  );`;

/** The pinned prompt is the first row, and the items follow it. */
const FIRST_ITEM = 1;

/** What the model has been sent and has said. It is held in memory for the length of a turn. */
export class StoredTranscript implements Transcript {
  prompt: Prompt;
  items: Item[] = [];
  bytes = 0;
  readonly #sql: SqlStorage;
  readonly #todaysPrompt: () => Prompt;

  constructor(sql: SqlStorage, todaysPrompt: () => Prompt) {
    this.#sql = sql;
    this.#todaysPrompt = todaysPrompt;
    this.prompt = todaysPrompt();
    const rows = sql.exec<{ position: number; json: string }>(
      "SELECT position, json FROM transcript ORDER BY position",
    );
    for (const { position, json } of rows) {
      this.bytes += Buffer.byteLength(json);
      if (position < FIRST_ITEM) this.prompt = JSON.parse(json);
      else this.items.push(JSON.parse(json));
    }
  }

  append(items: Item[]): void {
    if (this.items.length === 0) this.#write(0, this.prompt);
    for (const item of items) {
      this.#write(FIRST_ITEM + this.items.length, item);
      this.items.push(item);
    }
  }

  amend(item: Item, amended: Item): void {
    const index = this.items.lastIndexOf(item);
    this.bytes -= Buffer.byteLength(JSON.stringify(item));
    this.#write(FIRST_ITEM + index, amended);
    this.items[index] = amended;
  }

  restart(items: Item[]): void {
    this.#sql.exec("DELETE FROM transcript");
    this.prompt = this.#todaysPrompt();
    this.items = [];
    this.bytes = 0;
    this.append(items);
  }

  #write(position: number, value: Prompt | Item): void {
    const json = JSON.stringify(value);
    this.#sql.exec("INSERT OR REPLACE INTO transcript VALUES (?, ?)", position, json);
    this.bytes += Buffer.byteLength(json);
  }
}
