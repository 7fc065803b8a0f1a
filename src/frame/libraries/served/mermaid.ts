import type { Mermaid, MermaidConfig } from "mermaid";
import { delayReport } from "./frame.ts";
import { themed } from "./mermaid-theme.ts";

const { mermaid } = globalThis as unknown as { mermaid: Mermaid };
const { initialize, render, run } = mermaid;

const PAINT = ["fill", "stroke", "stop-color", "style"];

/** The text of each diagram, by its SVG's id. */
const sources = new Map<string, string>();
let config: MermaidConfig = {};
let redrawn = 0;

/** Mermaid only logs its errors, and a widget that catches one still shows no diagram. */
function watched<T>(drawing: Promise<T>): Promise<T> {
  delayReport(drawing);
  return drawing.catch((cause) => {
    const error = new Error(`Mermaid could not draw the diagram. ${cause?.message ?? cause}`, {
      cause,
    });
    reportError(error);
    throw error;
  });
}

/** A diagram's text as Mermaid reads it from an element. */
function sourceOf({ innerHTML }: Element): string {
  const { value } = Object.assign(document.createElement("textarea"), { innerHTML });
  const indent = /^[ \t]*(?=\S)/m.exec(value)?.[0];
  return value.replaceAll(`\n${indent}`, "\n").trim();
}

/** Takes the colours of a fresh drawing, so that the diagram keeps its nodes and their listeners. */
async function recolor(svg: Element, source: string): Promise<void> {
  const id = `vitrine-recolor-${redrawn++}`;
  const fresh = document.createElement("template");
  fresh.innerHTML = (await render(id, source)).svg.replaceAll(id, svg.id);
  svg
    .querySelector("style")
    ?.replaceWith(fresh.content.querySelector("style")?.cloneNode(true) ?? "");
  const parts = svg.querySelectorAll("*");
  const freshParts = fresh.content.querySelectorAll("svg *");
  if (parts.length !== freshParts.length) return;
  freshParts.forEach((part, index) => {
    for (const name of PAINT) {
      const value = part.getAttribute(name);
      if (value) parts[index]?.setAttribute(name, value);
    }
  });
}

mermaid.initialize = (given = {}) => {
  config = given;
  initialize(themed(config));
};

mermaid.render = (id, source, container) => {
  sources.set(id, source);
  return watched(render(id, source, container));
};

mermaid.run = async ({ querySelector = ".mermaid", nodes, suppressErrors, ...options } = {}) => {
  const waiting = Array.from(nodes ?? document.querySelectorAll<HTMLElement>(querySelector));
  const texts = waiting.map((node) => (node.dataset.processed ? undefined : sourceOf(node)));
  try {
    await watched(run({ ...options, nodes: waiting }));
  } catch (error) {
    if (!suppressErrors) throw error;
  } finally {
    texts.forEach((text, index) => {
      const id = waiting[index]?.querySelector("svg")?.id;
      if (text && id) sources.set(id, text);
    });
  }
};

mermaid.init = (given, nodes, postRenderCallback) => {
  if (given) mermaid.initialize(given);
  const which = nodes instanceof HTMLElement ? [nodes] : nodes;
  const selection = typeof which === "string" ? { querySelector: which } : { nodes: which };
  return mermaid.run({ ...selection, postRenderCallback });
};

mermaid.initialize({});

addEventListener("themechange", () => {
  initialize(themed(config));
  for (const [id, source] of sources) {
    const svg = document.getElementById(id);
    if (svg) recolor(svg, source);
    else sources.delete(id);
  }
});
