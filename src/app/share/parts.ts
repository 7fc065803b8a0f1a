/** An element of the page that `src/worker/links/page.ts` wrote. */
export function part<Part extends HTMLElement = HTMLElement>(id: string): Part {
  return document.getElementById(id) as Part;
}
