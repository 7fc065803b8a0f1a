import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type ComponentChildren, render } from "preact";
import { explain, Notice } from "../chat/controls/notice.tsx";
import { type Api, createApi } from "../client/api.ts";
import type { TokenSource } from "../client/token.ts";
import type { WidgetTheme } from "../protocol/bridge.ts";
import type { Session } from "../protocol/requests.ts";
import { type Emit, failureOf } from "./events.ts";
import { schemeOf, watchScheme } from "./scheme.ts";
import { attachRoot } from "./shadow.ts";

/** What an element has once the service has accepted its token. */
export interface Connection {
  api: Api;
  session: Session;
  theme: ReadonlySignal<WidgetTheme>;
  emit: Emit;
}

/** The deployment that served this script. A bundled copy has to be told. */
const script = globalThis.document?.currentScript as HTMLScriptElement | null | undefined;
const OWN_SERVER = script?.src.endsWith("/embed.js") ? new URL(script.src).origin : undefined;

// Frameworks also import this on a server, where there is no DOM.
const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/** What both elements share: their token, their theme, their root, and connecting. */
export abstract class VitrineElement extends Base {
  static observedAttributes = ["server", "theme", "brand", "brand-dark", "conversation"];

  readonly #shadow: ReturnType<typeof attachRoot>;
  readonly #token = signal<TokenSource>();
  readonly #hasToken = computed(() => this.#token.value !== undefined);
  /** Rises whenever the attributes or the theme around the element may have changed. */
  readonly #revision = signal(0);
  readonly #server = computed(() => this.attribute("server") ?? OWN_SERVER);
  readonly #tries = signal(0);
  readonly #connection = signal<Connection>();
  readonly #failure = signal("");
  #stops: (() => void)[] = [];

  // As strings, so that widgets are repainted only when one has changed.
  readonly #scheme = computed(() => schemeOf(this, this.attribute("theme")));
  readonly #brand = computed(() => {
    const light = this.attribute("brand");
    const dark = this.attribute("brand-dark");
    const brand = light || dark ? { light, dark } : this.#connection.value?.session.tenant.brand;
    return (this.#scheme.value === "dark" && brand?.dark) || brand?.light;
  });
  readonly #theme = computed(() => ({ scheme: this.#scheme.value, brand: this.#brand.value }));

  readonly #emit: Emit = (type, detail) =>
    void this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));

  constructor(layout: string) {
    super();
    this.#shadow = attachRoot(this, layout);
  }

  get token(): TokenSource | undefined {
    return this.#token.peek();
  }

  set token(source: TokenSource | undefined) {
    this.#token.value = source;
  }

  protected abstract draw(connection: Connection): ComponentChildren;

  protected attribute(name: string): string | undefined {
    this.#revision.value; // Read, so that the caller runs again when an attribute changes.
    return this.getAttribute(name) || undefined;
  }

  attributeChangedCallback(): void {
    this.#revision.value = this.#revision.peek() + 1;
  }

  connectedCallback(): void {
    // A property that was set before the element was defined hides its accessor.
    for (const [name, value] of Object.entries(this)) {
      if (!(name in Object.getPrototypeOf(this))) continue;
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    const refresh = () => this.attributeChangedCallback();
    refresh();
    this.#stops = [
      watchScheme(refresh),
      effect(() => this.#paint()),
      effect(() => this.#connect()),
    ];
    const View = () => this.#view();
    render(<View />, this.#shadow.root);
  }

  disconnectedCallback(): void {
    render(null, this.#shadow.root);
    for (const stop of this.#stops) stop();
  }

  #paint(): void {
    const { scheme, brand } = this.#theme.value;
    this.#shadow.style.colorScheme = scheme;
    this.#shadow.style.setProperty("--brand", brand ?? null);
  }

  /** A new callback alone does not connect again: React hands one over at every render. */
  #connect(): (() => void) | undefined {
    this.#tries.value; // Read, so that "Try again" runs this again.
    const baseUrl = this.#server.value;
    if (!this.#hasToken.value) return;
    let wanted = true;
    const api = createApi({ baseUrl, token: () => this.token?.() ?? "" });
    api.session().then(
      (session) => {
        if (!wanted) return;
        this.#connection.value = { api, session, theme: this.#theme, emit: this.#emit };
        this.#emit("vitrine-ready", session);
      },
      (error) => {
        if (!wanted) return;
        this.#failure.value = explain(error);
        this.#emit("vitrine-error", failureOf(error));
      },
    );
    return () => {
      wanted = false;
      this.#connection.value = undefined;
      this.#failure.value = "";
    };
  }

  #view(): ComponentChildren {
    if (this.#connection.value) return this.draw(this.#connection.value);
    if (!this.#failure.value) return null;
    return (
      <div class="unavailable">
        <Notice tone="danger" text={this.#failure.value}>
          <button type="button" class="button" onClick={() => this.#tries.value++}>
            Try again
          </button>
        </Notice>
      </div>
    );
  }
}
