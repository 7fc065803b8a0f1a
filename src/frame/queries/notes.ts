const trouble = Object.assign(document.createElement("p"), {
  className: "v-panel c-amber",
  role: "alert",
});

/** Says above the widget why some of its figures are missing, or takes that back. */
export function showTrouble(reason: string | undefined): void {
  trouble.textContent = reason ?? "";
  if (reason) document.body.prepend(trouble);
  else trouble.remove();
}

/** A line under a figure, inside it, so that it takes no cell of the widget's grid. */
export function footnoteOf(figure: Element): HTMLElement {
  const note = document.createElement("small");
  note.style.color = "var(--color-text-muted)";
  figure.shadowRoot?.append(note);
  return note;
}
