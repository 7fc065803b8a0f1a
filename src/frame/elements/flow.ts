import { html, type Markup } from "../../kit/html.ts";
import { type Box, route } from "../../kit/route.ts";
import { attributesOf, DrawnElement, listOf } from "./drawn-element.ts";
import styles from "./flow.css";

const boxOf = (node: HTMLElement): Box => ({
  left: node.offsetLeft,
  top: node.offsetTop,
  right: node.offsetLeft + node.offsetWidth,
  bottom: node.offsetTop + node.offsetHeight,
});

/**
 * Neighbours with rising `col` share a row, and a node with none is centred. With lanes, only the
 * first row is shared: it holds their headings. Returns the number of those.
 */
function place(nodes: HTMLElement[], lanes: boolean): number {
  const columns = nodes.map((node) => Number(node.getAttribute("col")));
  const count = Math.max(1, ...columns);
  let row = 0;
  nodes.forEach((node, i) => {
    const [column = 0, previous] = [columns[i], columns[i - 1]];
    if (!previous || column <= previous || (lanes && i >= count)) row++;
    const area = `${row} / ${column || 1} / auto / span ${column ? 1 : count}`;
    // Setting it again would count as a change, and ask for another drawing.
    if (node.style.gridArea !== area) node.style.gridArea = area;
  });
  return lanes ? count : 0;
}

/**
 * A flowchart. Its children are the nodes, which CSS lays out, so their text wraps and keeps its
 * size on a phone. Only the arrows are drawn.
 */
export class FlowElement extends DrawnElement {
  constructor() {
    super(`<style>${styles}</style><slot></slot>`);
    new ResizeObserver(() => this.redraw()).observe(this);
  }

  protected draw() {
    const nodes = [...this.children] as HTMLElement[];
    const lanes = place(nodes, this.hasAttribute("lanes"));
    const boxes = nodes.map(boxOf);
    const lines = boxes
      .slice(0, lanes)
      .map(
        (box) =>
          html`<path class="lane" d="M${(box.left + box.right) / 2} 0V${this.offsetHeight}"/>`,
      );
    const captions: Markup[] = [];
    nodes.forEach((node, i) => {
      const { from: ids, via } = attributesOf(node);
      const named = listOf(ids)?.map((id) => nodes.findIndex((other) => id && other.id === id));
      const labels = via?.split("|");
      (named ?? (i > lanes ? [i - 1] : [])).forEach((source, n) => {
        const [from, to] = [boxes[source], boxes[i]];
        if (!from || !to) return;
        const {
          path,
          label: [x, y],
        } = route(from, to, boxes);
        lines.push(html`<path d="${path}"/>`);
        if (labels?.[n])
          captions.push(html`<small style="left:${x}px;top:${y}px">${labels[n]}</small>`);
      });
    });
    return html`<svg aria-hidden="true">${lines}</svg>${captions}`;
  }
}
