import type { Part } from "../../../protocol/conversation.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { signWidgetUrl, widgetOriginFor } from "../../../protocol/widget-url.ts";
import { deleteBlobs } from "../../blobs.ts";
import type { Env } from "../../env.ts";
import { settingsOf } from "../../settings.ts";
import type { Viewer } from "../viewer.ts";

export interface VersionRef {
  widget: string;
  version: number;
}

/** Expiry moves in steps, so that a URL stays the same for a while and a browser can cache it. */
const EXPIRY_STEP_SECONDS = 600;

/** The source of each version, kept where the widget Worker serves it from, and URLs to it. */
export class Documents {
  readonly #env: Env;
  readonly #prefix: string;

  constructor(env: Env, conversation: string) {
    this.#env = env;
    this.#prefix = `conversations/${conversation}/`;
  }

  async write(ref: VersionRef, code: string): Promise<void> {
    await this.#env.WIDGETS.put(this.#keyOf(ref), code);
  }

  async read(ref: VersionRef): Promise<string> {
    const document = await this.#env.WIDGETS.get(this.#keyOf(ref));
    if (!document) throw new Error(`The bucket has no ${this.#keyOf(ref)}`);
    return document.text();
  }

  deleteAll(): Promise<void> {
    return deleteBlobs(this.#env.WIDGETS, this.#prefix);
  }

  url(ref: VersionRef, viewer: Viewer): string {
    return this.#sign(ref.widget, this.#keyOf(ref), viewer);
  }

  wrapperUrl(call: string, viewer: Viewer): string {
    return this.#sign(call, undefined, viewer);
  }

  withFreshUrl(part: Part, viewer: Viewer): Part {
    if (part.type !== "widget") return part;
    const url = part.status === "ready" ? this.url(part, viewer) : this.wrapperUrl(part.id, viewer);
    return { ...part, url };
  }

  #keyOf({ widget, version }: VersionRef): string {
    return `${this.#prefix}${widget}/${version}`;
  }

  #sign(hostLabel: string, document: string | undefined, viewer: Viewer): string {
    const { WIDGET_ORIGIN, WIDGET_URL_SECRET } = settingsOf(this.#env);
    const latest = (Date.now() + LIMITS.widgetUrlMs) / 1000;
    const expires = Math.floor(latest / EXPIRY_STEP_SECONDS) * EXPIRY_STEP_SECONDS;
    const grant = { document, ancestors: viewer.ancestors, cdn: viewer.cdn, expires };
    return signWidgetUrl(widgetOriginFor(WIDGET_ORIGIN, hostLabel), grant, WIDGET_URL_SECRET);
  }
}
