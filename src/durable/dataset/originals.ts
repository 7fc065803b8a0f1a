import { notFound } from "../../protocol/errors.ts";

/** Each file as it was uploaded, by revision, in a bucket that the widget Worker is not bound to. */
export class Originals {
  readonly #bucket: R2Bucket;
  readonly #prefix: string;

  constructor(bucket: R2Bucket, conversation: string) {
    this.#bucket = bucket;
    this.#prefix = `${conversation}/`;
  }

  async write(revision: string, file: Blob): Promise<void> {
    await this.#bucket.put(this.#prefix + revision, file);
  }

  async read(revision: string): Promise<R2ObjectBody> {
    const blob = await this.#bucket.get(this.#prefix + revision);
    if (!blob) throw notFound("file");
    return blob;
  }

  /** `held` is asked after the listing, so a revision that was begun meanwhile is safe. */
  async sweep(held: () => (string | undefined)[]): Promise<void> {
    const { objects } = await this.#bucket.list({ prefix: this.#prefix });
    const kept = new Set(held().map((revision) => this.#prefix + revision));
    const unheld = objects.map(({ key }) => key).filter((key) => !kept.has(key));
    if (unheld.length > 0) await this.#bucket.delete(unheld);
  }
}
