import type { FileNews } from "../../agent/files/news.ts";
import type { FileShelf } from "../../agent/host.ts";
import type { Model } from "../../agent/models/model.ts";
import { VitrineError } from "../../protocol/errors.ts";
import type { Attachment, FileLabel } from "../../protocol/files.ts";
import type { Query, QueryResult, QueryShape } from "../../protocol/query.ts";
import { datasetOf, type Principal, type Remote } from "../addresses.ts";
import type { DatasetObject } from "../dataset/object.ts";
import { Originals } from "../dataset/originals.ts";
import type { RunOptions } from "../dataset/query/run.ts";
import type { Env } from "../env.ts";

/** What the dataset stores. It is absent until the first upload, and so is the dataset. */
const BYTES = "fileBytes";
/** The files as the model last heard of them. */
const TOLD = "filesTold";

type Told = FileLabel & { revision: string };

/** A conversation's side of its files. The Dataset holds them. */
export class Attachments implements FileShelf {
  readonly #kv: SyncKvStorage;
  readonly #env: Env;
  readonly #about: { id: string; owner: Principal };

  constructor(kv: SyncKvStorage, env: Env, about: { id: string; owner: Principal }) {
    this.#kv = kv;
    this.#env = env;
    this.#about = about;
  }

  get bytes(): number {
    return this.#kv.get<number>(BYTES) ?? 0;
  }

  /** Before an upload, so that no dataset exists which its conversation would not delete. */
  async open({ name, images, pdfs }: Model): Promise<void> {
    if (!this.#exists) this.#kv.put(BYTES, 0);
    await this.#dataset.open({ conversation: this.#about.id, model: { name, images, pdfs } });
  }

  async measure(): Promise<void> {
    if (this.#exists) this.#kv.put(BYTES, await this.#dataset.bytes());
  }

  async all(): Promise<Attachment[]> {
    return this.#exists ? this.#dataset.list() : [];
  }

  /** The transcript must stay exact, and it refers to each image and PDF that it carried. */
  async remove(id: string): Promise<void> {
    if (this.#told.some((file) => file.id === id && file.kind !== "tables")) {
      throw new VitrineError(
        "conflict",
        "This file has been sent to the model, and goes only with its conversation.",
      );
    }
    await this.#dataset.remove(id);
  }

  /** What the model has not yet heard. It counts as heard from now on. */
  takeNews(files: Attachment[]): FileNews {
    const told = this.#told;
    const revisions = new Map(told.map(({ id, revision }) => [id, revision]));
    const changed = files.filter(({ id, revision }) => revisions.get(id) !== revision);
    const removed = told.filter(({ id }) => !files.some((file) => file.id === id));
    if (changed.length + removed.length > 0) {
      this.#kv.put<Told[]>(
        TOLD,
        files.map((file) => ({ ...labelOf(file), revision: file.revision })),
      );
    }
    return {
      added: changed.filter(({ id }) => !revisions.has(id)),
      replaced: changed.filter(({ id }) => revisions.has(id)),
      removed,
    };
  }

  check(query: Query): Promise<QueryShape> {
    return this.#queried.check(query);
  }

  query(query: Query, options?: RunOptions): Promise<QueryResult> {
    return this.#queried.query(query, options);
  }

  async base64(revision: string): Promise<string> {
    return Buffer.from(await (await this.original(revision)).arrayBuffer()).toString("base64");
  }

  original(revision: string): Promise<R2ObjectBody> {
    return new Originals(this.#env.FILES, this.#about.id).read(revision);
  }

  async release(): Promise<void> {
    if (this.#exists) await this.#dataset.release();
  }

  get #exists(): boolean {
    return this.#kv.get(BYTES) !== undefined;
  }

  get #told(): Told[] {
    return this.#kv.get<Told[]>(TOLD) ?? [];
  }

  get #dataset(): Remote<DatasetObject> {
    return datasetOf(this.#env, this.#about.owner, this.#about.id);
  }

  get #queried(): Remote<DatasetObject> {
    if (this.#exists) return this.#dataset;
    throw new VitrineError("invalid_request", "No file has been attached to this conversation.");
  }
}

export function labelOf({ id, name, kind }: FileLabel): FileLabel {
  return { id, name, kind };
}
