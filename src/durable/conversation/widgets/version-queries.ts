import type { DeclaredQueries } from "../../../protocol/declared-queries.ts";
import type { VersionRef } from "./documents.ts";

/** The queries that each version declares. Most declare none, and those have no entry. */
export class VersionQueries {
  readonly #kv: SyncKvStorage;

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
  }

  of(ref: VersionRef): DeclaredQueries {
    return this.#kv.get<DeclaredQueries>(keyOf(ref)) ?? {};
  }

  save(ref: VersionRef, queries: DeclaredQueries): void {
    if (Object.keys(queries).length > 0) this.#kv.put(keyOf(ref), queries);
  }
}

const keyOf = ({ widget, version }: VersionRef) => `queries/${widget}/${version}`;
