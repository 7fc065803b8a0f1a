import { html } from "../../kit/html.ts";
import { DrawnElement } from "./drawn-element.ts";

const FRAME = `<style>
nav{display:flex;flex-wrap:wrap;gap:4px;margin-bottom:16px}
button{all:unset;outline:revert;padding:6px 12px;border-radius:8px;font-weight:500;color:var(--color-text-muted);cursor:pointer}
button:hover{background:var(--color-surface)}
button[aria-current=true]{background:var(--color-accent-light);color:var(--color-accent)}
[aria-label=←]{margin-inline-start:auto}
slot{display:grid}
</style><slot></slot>`;

/** Shows one child at a time. With `steps`, it numbers them and adds arrows. */
export class TabsElement extends DrawnElement {
  #index = 0;

  constructor() {
    super(FRAME);
    this.view.onclick = ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      const place = [...this.view.querySelectorAll("button")].indexOf(target);
      this.index = Number(target.value);
      this.view.querySelectorAll("button")[place]?.focus();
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
    const arrows = ["←", "→"].map(
      (arrow, i) =>
        html`<button value="${this.#index + 2 * i - 1}" aria-label="${arrow}">${arrow}</button>`,
    );
    return html`<nav role="group">${buttons}${steps && arrows}</nav>`;
  }
}
