/** An element of the page that `src/worker/links/page.ts` wrote. */
export function part<Part extends HTMLElement = HTMLElement>(id: string): Part {
  return document.getElementById(id) as Part;
}

/** The link has ended, and a page that says so takes the place of what it showed. */
export function showGone(content: Element | null): void {
  content?.remove();
  part("gone").hidden = false;
  document.title = part("gone-title").textContent;
}
