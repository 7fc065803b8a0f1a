declare const sendPrompt: (text: string) => void;

/** A chart asks for itself, about the row that was picked. */
const ASKING = "[ask]:not(v-chart)";

export function ask(question?: string | null): void {
  if (question) sendPrompt(question);
}

function makeFocusable() {
  for (const element of document.querySelectorAll<HTMLElement>(
    `${ASKING}:not(button,[tabindex],:has(button))`,
  )) {
    element.tabIndex = 0;
    if (!element.matches("tr,td,li")) element.role ??= "button";
  }
}

/** Any element with `ask="question"` sends it when it is clicked, or pressed by keyboard. */
export function installAsking(): void {
  const askFor = (element?: Element | null) =>
    ask(element?.getAttribute("ask") || element?.textContent.trim());
  document.addEventListener("DOMContentLoaded", makeFocusable);
  document.addEventListener("click", ({ target }) => askFor((target as Element).closest?.(ASKING)));
  document.addEventListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.key === "Tab") makeFocusable(); // Scripts may have added some since.
    if (!["Enter", " "].includes(event.key) || !target.matches?.(`${ASKING}:not(button)`)) return;
    event.preventDefault();
    askFor(target);
  });
}
