import type { Env } from "../env.ts";
import { ObjectState } from "../object-state.ts";
import { FILES_TABLE, Files } from "./files.ts";
import type { Reader } from "./ingest.ts";
import { Originals } from "./originals.ts";
import { TABLE_TABLES, Tables } from "./tables.ts";

const MIGRATIONS = [FILES_TABLE + TABLE_TABLES];

export interface About {
  conversation: string;
  model: Reader;
  /** The conversation has been deleted. */
  released?: boolean;
}

export class DatasetState extends ObjectState<About> {
  readonly files = new Files(this.storage.sql);
  readonly tables = new Tables(this.storage.sql);
  readonly originals = new Originals(this.env.FILES, this.about.conversation);

  constructor(storage: DurableObjectStorage, env: Env) {
    super(storage, env, MIGRATIONS);
  }

  release(): void {
    this.update({ released: true });
    this.files.removeAll();
  }
}
