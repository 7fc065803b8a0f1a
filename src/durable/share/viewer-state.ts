import type { StorageCall, StorageResult, Tally } from "../../protocol/storage.ts";
import { migrate } from "../migrations.ts";
import { ANSWERS_TABLE, Tallies } from "../tallies.ts";
import { STORAGE_TABLE } from "../widget-storage.ts";
import { ViewerStorage } from "./viewer-storage.ts";

const MIGRATIONS = [STORAGE_TABLE + ANSWERS_TABLE];

/** A link has one widget, so its tallies need only one space. */
const SPACE = "";

/** All that a link's viewers have stored and answered. */
export class ViewerState {
  readonly storage: ViewerStorage;
  readonly #tallies: Tallies;

  constructor(storage: DurableObjectStorage) {
    migrate(storage, MIGRATIONS);
    this.storage = new ViewerStorage(storage.sql);
    this.#tallies = new Tallies(storage.sql);
  }

  get counts(): ReturnType<Tallies["counts"]> {
    return this.#tallies.counts(SPACE);
  }

  call(viewer: string, call: StorageCall): StorageResult {
    return call.scope === "tally"
      ? this.#tallies.call(SPACE, viewer, call)
      : this.storage.call(viewer, call);
  }

  tally(question: string): Tally {
    return this.#tallies.tally(SPACE, question);
  }

  reset(): void {
    this.storage.reset();
    this.#tallies.clear(SPACE);
  }
}
