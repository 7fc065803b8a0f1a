/** Shows a line under the widget, in place of the last. Strings stay text. */
export function tellReader(...content: (string | Node)[]): void {
  document.getElementById("notice")?.replaceChildren(...content);
}
