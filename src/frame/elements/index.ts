/** Adds the design kit to a widget's document. Call it once, before the first chunk is written. */
export function installKit(): void {
  document.documentElement.classList.add("vitrine");
}
