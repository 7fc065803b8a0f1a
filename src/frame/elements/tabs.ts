import { html } from "../../kit/html.ts";
import { DrawnElement } from "./drawn-element.ts";
import styles from "./tabs.css";

/** Shows one child at a time. With `steps`, it numbers them and adds arrows. */
export class TabsElement extends DrawnElement {
  #index = 0;

  constructor() {
    super(`<style>${styles}</style><slot></slot>`);
    this.view.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const place = [...this.view.children].indexOf(target);
      this.index = Number(target.value);
      (this.view.children[place] as HTMLElement).focus();
    };
  }

  get index(): number {
    return this.#index;
  }

  set index(index: number) {
    const count = this.children.length;
    this.#index = (index + count) % count || 0;
    this.redraw();
    this.dispatchEvent(new Event("change"));
  }

  protected draw() {
    const steps = this.hasAttribute("steps");
    const buttons = [...this.children].map((panel, i) => {
      panel.toggleAttribute("current", i === this.#index);
      const name = (!steps && panel.getAttribute("label")) || i + 1;
      return html`<button value="${i}" aria-current="${`${i === this.#index}`}">${name}</button>`;
    });
    const arrows = html`<button class="arrow" value="${this.#index - 1}">←</button><button value="${this.#index + 1}">→</button>`;
    return html`${buttons}${steps && arrows}`;
  }
}
