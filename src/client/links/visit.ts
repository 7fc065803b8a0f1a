import type { QueryCall } from "../../protocol/declared-queries.ts";
import { isVitrineError } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { LinkNews } from "../../protocol/link-socket.ts";
import type { QueryResult } from "../../protocol/query.ts";
import type { SharedWidget } from "../../protocol/shares.ts";
import type { StorageCall, StorageResult } from "../../protocol/storage.ts";
import type { DeviceStore } from "../device-store.ts";
import { refusal } from "../request.ts";
import { backOffMs, isFinal, wait } from "../retry.ts";
import { onCheckDue } from "./presence.ts";
import { followLink } from "./socket.ts";

const NOTHING_STORED: StorageResult = { keys: [], entries: [], deleted: false };

interface VisitOptions {
  /** The link. */
  url: string;
  includeState: boolean;
  /** Keeps the viewer's secret. It should be this link's own, so that no two can be matched. */
  store?: DeviceStore;
  onNews(news: LinkNews): void;
  onGone(): void;
}

/** One viewer's stay on a link. It wakes no object unless the widget asks for something. */
export class Visit {
  readonly #options: VisitOptions;
  readonly #ended = new AbortController();
  #secret: string | undefined;
  #watching = false;

  constructor(options: VisitOptions) {
    this.#options = options;
    onCheckDue(this.#ended.signal, () => this.#check());
  }

  async storage(call: StorageCall): Promise<StorageResult> {
    const isOwn = call.scope === "personal" || call.scope === "local";
    // Someone who has never called has stored nothing, and no object need wake to say so.
    if (isOwn && call.op !== "set" && !this.#knownSecret && !this.#options.includeState) {
      return NOTHING_STORED;
    }
    return this.#post("storage", call);
  }

  query(call: QueryCall): Promise<QueryResult> {
    return this.#post("queries", call);
  }

  widget(): Promise<SharedWidget> {
    return this.#ask("widget");
  }

  watch(): void {
    if (this.#watching) return;
    this.#watching = true;
    followLink(new URL(`${this.#options.url}/changes`), this.#identify(), this.#ended.signal, {
      onNews: this.#options.onNews,
      onRefused: () => this.#check(),
      onGone: () => this.#end(),
    });
  }

  leave(): void {
    this.#ended.abort();
  }

  get #knownSecret(): string | undefined {
    return this.#secret ?? this.#options.store?.read<string>("viewer");
  }

  #identify(): string {
    if (!this.#secret) {
      this.#secret = this.#knownSecret ?? newId();
      this.#options.store?.write("viewer", this.#secret);
    }
    return this.#secret;
  }

  /** Ends the visit if the link is gone. Any other failure leaves the page as it is. */
  #check(): void {
    this.widget().catch(() => {});
  }

  /** Every call can be made twice without harm, so it is retried while the widget still waits. */
  async #post<Answer>(path: string, call: object): Promise<Answer> {
    const headers = { "Content-Type": "application/json", "Vitrine-Viewer": this.#identify() };
    const signal = AbortSignal.timeout(LIMITS.storageTimeoutMs);
    const request = { method: "POST", headers, body: JSON.stringify(call), signal };
    for (let failures = 0; ; failures++) {
      try {
        return await this.#ask(path, request);
      } catch (error) {
        if (isFinal(error) || signal.aborted) throw error;
        await wait(signal, backOffMs(failures, error));
      }
    }
  }

  async #ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
    const response = await fetch(`${this.#options.url}/${path}`, { ...init, credentials: "omit" });
    if (response.ok) return response.json();
    const error = await refusal(response);
    if (isVitrineError(error) && error.code === "not_found") this.#end();
    throw error;
  }

  #end(): void {
    if (this.#ended.signal.aborted) return;
    this.leave();
    this.#options.onGone();
  }
}
