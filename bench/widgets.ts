import { readReplies } from "../scripts/replay/recordings.ts";
import { loadDemos } from "../scripts/scripted-model/serve.ts";

/** The widgets of a folder of recorded replies, or else the model-written ones of the demos. */
export async function sampleWidgets(replies?: string): Promise<string[]> {
  if (replies) {
    const parts = readReplies(replies).flatMap(({ parts }) => parts);
    return parts.flatMap((part) => (typeof part === "string" ? [] : part.widget_code));
  }
  return (await loadDemos()).flatMap(({ example, steps: [first] }) => {
    if (!example) return [];
    const reply =
      typeof first === "function" ? first({ text: example, step: 0, results: [] }) : first;
    return (Array.isArray(reply) ? reply : []).flatMap((part) =>
      part.type === "call" && part.name === "show_widget"
        ? JSON.parse(part.pieces.filter((piece) => typeof piece === "string").join("")).widget_code
        : [],
    );
  });
}

/** A widget of about this size: nine tenths rows of markup, and then a script. */
export function widgetOf(bytes: number): string {
  const fill = (size: number, line: (index: number) => string) => {
    let text = "";
    for (let index = 0; text.length < size; index++) text += line(index);
    return text;
  };
  const rows = fill(
    bytes * 0.9,
    (n) =>
      `<div class="row"><span>Region ${n}</span><b id="v${n}">${(n * 7919) % 1000}</b></div>\n`,
  );
  const script = fill(bytes * 0.1, (n) => `document.getElementById("v${n}").title = "Row ${n}";\n`);
  return `${rows}<script>\n${script}</script>`;
}
