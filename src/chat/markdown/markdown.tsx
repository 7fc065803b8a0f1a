import type { MarkedToken } from "marked";
import { Fragment, type VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { draw } from "./draw.tsx";
import { GrowingText, lex } from "./lex.ts";

// Preact skips a node that it has already rendered, so a settled block costs nothing more.
const nodes = new WeakMap<MarkedToken, VNode>();

function nodeFor(block: MarkedToken, index: number): VNode {
  const node = nodes.get(block) ?? <Fragment key={index}>{draw(block)}</Fragment>;
  nodes.set(block, node);
  return node;
}

export function Markdown({ text, streaming }: { text: string; streaming: boolean }) {
  const last = useRef({ text: "", growing: new GrowingText() }).current;
  const blocks = useMemo(() => {
    // One last pass over the whole resolves links that are defined after their use.
    if (!streaming) return lex(text);
    // A reset can take back what was not finished.
    if (!text.startsWith(last.text)) last.growing = new GrowingText();
    last.text = text;
    return last.growing.blocks(text);
  }, [text, streaming]);
  return <div class="prose">{blocks.map(nodeFor)}</div>;
}
