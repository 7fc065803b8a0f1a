import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { CopyButton } from "../controls/copy-button.tsx";

/** Code that is still arriving is coloured at most this often. */
const RECOLOUR_MS = 250;
/** Longer code stays plain, since each word would be a node. */
const COLOURED_CHARS = 30_000;

export function CodeBlock({ code, language }: { code: string; language?: string }) {
  const content = useColours(code, language);
  return (
    <div class="code-block">
      <div class="code-bar">
        <span>{language}</span>
        <CopyButton label="Copy code" text={code} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long lines scroll by keyboard */}
      <pre tabIndex={0}>
        <code>{content}</code>
      </pre>
    </div>
  );
}

/** The code, coloured as far as that has been done. The highlighter loads when first needed. */
function useColours(code: string, language: string | undefined): ComponentChildren {
  const [done, setDone] = useState<{ code: string; nodes: ComponentChildren }>();
  const doneAt = useRef(-Infinity);
  useEffect(() => {
    if (!language || code.length > COLOURED_CHARS) return;
    const colour = async () => {
      doneAt.current = performance.now();
      // Without its colours, code is still readable.
      const module = await import("./highlight.tsx").catch(() => undefined);
      if (module) setDone({ code, nodes: <>{module.highlight(code, language)}</> });
    };
    const timer = setTimeout(colour, Math.max(0, doneAt.current + RECOLOUR_MS - performance.now()));
    return () => clearTimeout(timer);
  }, [code, language]);
  return done && code.startsWith(done.code) ? [done.nodes, code.slice(done.code.length)] : code;
}
