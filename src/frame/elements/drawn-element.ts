import figureStyles from "../../kit/figures.css";
import type { Markup } from "../../kit/html.ts";

/**
 * An element that draws itself in a shadow root, out of reach of the widget's own CSS. It draws
 * again whenever its attributes, content or width change, which is how it paints while it streams.
 */
export abstract class DrawnElement extends HTMLElement {
  protected readonly view = document.createElement("div");
  #drawn = "";
  #resting = false;
  #stale = false;

  /** Unless it is `atRest`, an element may leave out what is not seen at first. */
  protected abstract draw(atRest?: boolean): Markup;

  constructor(shell = `<style>${figureStyles}</style>`) {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.innerHTML = shell;
    root.prepend(this.view);
    const changes = { attributes: true, childList: true, characterData: true, subtree: true };
    new MutationObserver(() => this.refresh()).observe(this, changes);
  }

  connectedCallback() {
    this.refresh();
    document.addEventListener("DOMContentLoaded", () => this.finish());
  }

  /** The frame measures its height when the document ends, so this drawing cannot wait. */
  protected finish() {
    this.redraw();
  }

  protected redraw(atRest?: boolean) {
    const { markup } = this.draw(atRest);
    if (markup !== this.#drawn) this.view.innerHTML = this.#drawn = markup;
  }

  /** Draws soon. While it streams, a large element rests for longer, to bound its total cost. */
  protected refresh() {
    this.#stale = true;
    if (this.#resting) return;
    this.#resting = true;
    queueMicrotask(() => {
      this.#stale = false;
      const wake = () => {
        this.#resting = false;
        if (this.#stale) this.refresh();
      };
      if (document.readyState === "loading") setTimeout(wake, 30 + this.#drawn.length / 200);
      else wake();
      this.redraw();
    });
  }
}

export function attributesOf(element: Element): Record<string, string | undefined> {
  return Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value]));
}

/** The items of an attribute that is a list. */
export const listOf = (attribute?: string) => attribute?.split(/[ ,]+/);
