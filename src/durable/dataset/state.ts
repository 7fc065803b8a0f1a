import type { Env } from "../env.ts";
import { migrate } from "../migrations.ts";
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

/** The parts of a dataset that exists. */
export class DatasetState {
  readonly about: About;
  readonly files: Files;
  readonly tables: Tables;
  readonly originals: Originals;
  readonly #storage: DurableObjectStorage;

  static open(storage: DurableObjectStorage, env: Env): DatasetState | undefined {
    const about = storage.kv.get<About>("about");
    return about && new DatasetState(storage, env, about);
  }

  static create(storage: DurableObjectStorage, env: Env, about: About): DatasetState {
    storage.kv.put("about", about);
    return new DatasetState(storage, env, about);
  }

  private constructor(storage: DurableObjectStorage, env: Env, about: About) {
    migrate(storage, MIGRATIONS);
    this.#storage = storage;
    this.about = about;
    this.files = new Files(storage.sql);
    this.tables = new Tables(storage.sql);
    this.originals = new Originals(env.FILES, about.conversation);
  }

  release(): void {
    this.about.released = true;
    this.#storage.kv.put("about", this.about);
    this.files.removeAll();
  }
}
