import { computed, signal } from "@preact/signals";
import { filesApi } from "../../client/files.ts";
import type { LiveConversation } from "../../client/live-conversation.ts";
import { isVitrineError, VitrineError } from "../../protocol/errors.ts";
import type { Attachment, ReadOptions } from "../../protocol/files.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { explain } from "../controls/notice.tsx";

/** A file on its way, or one that was refused. */
export interface Upload {
  file: File;
  replaces: string | undefined;
  stop: AbortController;
  progress: number;
  failure?: { message: string; needsEncoding: boolean };
}

/** One conversation's files, as its chat view knows them. */
export class ChatFiles {
  readonly all = signal<Attachment[]>([]);
  readonly uploads = signal<Upload[]>([]);
  /** The id of the file whose preview is open. */
  readonly previewed = signal<string>();
  /** It grows when the files change, so that queries can be run again. */
  readonly revision = signal(0);
  readonly busy = computed(() => this.uploads.value.some(({ failure }) => !failure));
  readonly #live: LiveConversation;

  constructor(live: LiveConversation) {
    this.#live = live;
  }

  /** Another tab may have changed them. Should this fail, what is known stays. */
  async refresh(): Promise<void> {
    if (!this.#live.state.id) return;
    const before = this.all.peek();
    const files = await (await this.#api()).list().catch(() => undefined);
    if (files && this.all.peek() === before) this.#set(files);
  }

  async attach(file: File, replaces?: string, options?: ReadOptions): Promise<void> {
    const stop = new AbortController();
    const update = (change: Partial<Upload>): void => {
      this.uploads.value = this.uploads.value.map((one) =>
        one.stop === stop ? { ...one, ...change } : one,
      );
    };
    this.uploads.value = [...this.uploads.value, { file, replaces, stop, progress: 0 }];
    try {
      if (file.size > LIMITS.fileBytes) {
        throw new VitrineError(
          "too_large",
          `A file may have at most ${LIMITS.fileBytes / 2 ** 20} MB.`,
        );
      }
      const onProgress = (progress: number) => update({ progress });
      const api = await this.#api();
      const attachment = await api.upload(file, {
        replaces,
        options,
        onProgress,
        signal: stop.signal,
      });
      this.#put(attachment);
      this.#forget(stop);
      if (questionsOf(attachment).length > 0) this.previewed.value ??= attachment.id;
    } catch (error) {
      const needsEncoding = isVitrineError(error) && error.code === "wrong_encoding";
      update({ failure: { message: explain(error), needsEncoding } });
    }
  }

  dismiss({ stop }: Upload): void {
    stop.abort();
    this.#forget(stop);
  }

  async reread(id: string, options: ReadOptions): Promise<void> {
    this.#put(await (await this.#api()).reread(id, options));
  }

  async remove(id: string): Promise<void> {
    await (await this.#api()).remove(id);
    this.#set(this.all.value.filter((file) => file.id !== id));
  }

  async #api() {
    return filesApi(this.#live.api, await this.#live.ensureCreated());
  }

  #forget(stop: AbortController): void {
    this.uploads.value = this.uploads.value.filter((upload) => upload.stop !== stop);
  }

  #put(file: Attachment): void {
    const files = this.all.value;
    const index = files.findIndex(({ id }) => id === file.id);
    // A widget may be waiting for a table that the new file brings.
    if (index < 0) this.revision.value++;
    this.#set(index < 0 ? [...files, file] : files.with(index, file));
  }

  #set(files: Attachment[]): void {
    const isKept = (old: Attachment) => files.some(({ revision }) => revision === old.revision);
    if (!this.all.peek().every(isKept)) this.revision.value++;
    this.all.value = files;
  }
}

export function questionsOf({ tables }: Attachment) {
  return tables.flatMap((table) => [table, ...table.columns].flatMap((one) => one.question ?? []));
}
