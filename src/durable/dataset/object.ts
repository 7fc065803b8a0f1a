import { DurableObject } from "cloudflare:workers";
import { notFound } from "../../protocol/errors.ts";
import type { Attachment, ReadOptions } from "../../protocol/files.ts";
import { newId } from "../../protocol/ids.ts";
import type { Query, QueryResult, QueryShape } from "../../protocol/query.ts";
import type { Env } from "../env.ts";
import { createState, openState } from "../object-state.ts";
import { Queue } from "../queue.ts";
import { type Arrival, ingest } from "./ingest.ts";
import { compile } from "./query/compile.ts";
import { type RunOptions, run } from "./query/run.ts";
import { type About, DatasetState } from "./state.ts";
import { receive, type Upload } from "./upload.ts";

/** Should work be interrupted, the alarm clears away what it left. */
const SWEEP_MS = 30_000;

/** One for each conversation with files: their rows, as immutable tables that a link can pin. */
export class DatasetObject extends DurableObject<Env> {
  #state = openState(DatasetState, this.ctx.storage, this.env);
  #writing: string | undefined;
  readonly #arrivals = new Queue();

  /** Its conversation calls this before each upload. */
  open(about: About): void {
    this.#state ??= createState(DatasetState, this.ctx.storage, this.env, about);
  }

  list(): Attachment[] {
    return this.#state?.files.all() ?? [];
  }

  /** What it stores, rows and originals together. */
  bytes(): number {
    return this.list().reduce((sum, { bytes }) => sum + bytes, this.ctx.storage.sql.databaseSize);
  }

  add(upload: Upload, options: ReadOptions): Promise<Attachment> {
    return this.#take(async () => ({ file: await receive(upload), options }));
  }

  /** Its tables keep their names, so the queries written for them now give the new rows. */
  replace(id: string, upload: Upload, options: ReadOptions): Promise<Attachment> {
    return this.#take(async ({ files }) => {
      const file = await receive(upload);
      const previous = { file: files.get(id), mustMatch: true };
      return { file, options: { strays: previous.file.options.strays, ...options }, previous };
    });
  }

  /** Reads a file again, with answers to its questions. */
  reread(id: string, options: ReadOptions): Promise<Attachment> {
    return this.#take(async ({ files, originals }) => {
      const old = files.get(id);
      const file = new File([await (await originals.read(old.revision)).blob()], old.name);
      return {
        file,
        options: { ...old.options, ...options },
        previous: { file: old, mustMatch: false },
      };
    });
  }

  async download(id: string): Promise<{ name: string; body: ReadableStream }> {
    const { files, originals } = this.#existing;
    const { name, revision } = files.get(id);
    return { name, body: (await originals.read(revision)).body };
  }

  async remove(id: string): Promise<void> {
    this.#existing.files.remove(id);
    await this.#sweep();
  }

  /** What a query would give and take. It throws as running the query would. */
  check(query: Query, pin?: string): QueryShape {
    return compile(query, this.#existing.tables.get(query.table, pin)).shape;
  }

  query(query: Query, options: RunOptions & { pin?: string } = {}): QueryResult {
    return run(
      this.ctx.storage.sql,
      query,
      this.#existing.tables.get(query.table, options.pin),
      options,
    );
  }

  /** Holds these tables as they are now, in place of any that the pin held before. */
  async pin(pin: string, tables: string[]): Promise<void> {
    this.#existing.tables.pin(pin, tables);
    await this.#sweep();
  }

  async unpin(pin: string): Promise<void> {
    this.#state?.tables.unpin(pin);
    await this.#sweep();
  }

  /** The conversation is gone. Only pinned tables stay, and the object goes with the last. */
  async release(): Promise<void> {
    this.#state?.release();
    await this.#sweep();
  }

  override alarm(): Promise<void> {
    return this.#sweep();
  }

  get #existing(): DatasetState {
    if (!this.#state) throw notFound("file");
    return this.#state;
  }

  /** One at a time, which bounds memory and keeps the names of tables apart. */
  #take(arrive: (state: DatasetState) => Promise<Pick<Arrival, "file" | "options" | "previous">>) {
    return this.#arrivals.run(async (): Promise<Attachment> => {
      const state = this.#existing;
      const { file, options, previous } = await arrive(state);
      const others = state.files.all().filter(({ id }) => id !== previous?.file.id);
      const revision = newId(12);
      this.#writing = revision;
      await this.ctx.storage.setAlarm(Date.now() + SWEEP_MS);
      try {
        const arrival = { file, options, previous, others, revision, model: state.about.model };
        const attachment = await ingest(arrival, (plan) => state.tables.create(revision, plan));
        await state.originals.write(revision, file);
        // Either may have been deleted in the meantime.
        if (state.about.released) throw notFound("conversation");
        if (previous) state.files.get(previous.file.id);
        state.files.save(attachment);
        return attachment;
      } finally {
        this.#writing = undefined;
        await this.#sweep().catch(console.error);
      }
    });
  }

  async #sweep(): Promise<void> {
    const state = this.#state;
    if (!state) return;
    const { storage } = this.ctx;
    state.tables.sweep(this.#writing);
    await storage.setAlarm(Date.now() + SWEEP_MS);
    await state.originals.sweep(() => [this.#writing, ...this.list().map((file) => file.revision)]);
    if (this.#writing) return;
    if (this.#state && state.about.released && !state.tables.hasPins) {
      this.#state = undefined;
      await storage.deleteAll();
    }
    await storage.deleteAlarm();
  }
}
