import type { WidgetTheme } from "../protocol/bridge.ts";

const DARK = "(prefers-color-scheme: dark)";

/** The scheme that is asked for, or else the page's own, so that a light page stays light. */
export function schemeOf(element: Element, choice: string | undefined): WidgetTheme["scheme"] {
  if (choice === "light" || choice === "dark") return choice;
  const offered = choice === "system" ? "light dark" : getComputedStyle(element).colorScheme;
  if (!offered.includes("dark")) return "light";
  return !offered.includes("light") || matchMedia(DARK).matches ? "dark" : "light";
}

/** Calls back whenever the page may have changed its scheme. Returns a way to stop. */
export function watchScheme(callback: () => void): () => void {
  const query = matchMedia(DARK);
  query.addEventListener("change", callback);
  // Pages switch theme with an attribute of one of these.
  const observer = new MutationObserver(callback);
  for (const top of document.querySelectorAll("html, body")) {
    observer.observe(top, { attributes: true });
  }
  return () => {
    query.removeEventListener("change", callback);
    observer.disconnect();
  };
}
