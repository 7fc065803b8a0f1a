import { ToolError } from "../tool.ts";

export interface Edit {
  old: string;
  new: string;
}

const EXCERPT_CHARS = 160;

/** Applies exact replacements in order, each to the result of the one before. */
export function applyEdits(source: string, edits: Edit[]): string {
  return edits.reduce((code, edit, index) => {
    const at = code.indexOf(edit.old);
    if (at >= 0 && !code.includes(edit.old, at + 1)) {
      return code.slice(0, at) + edit.new + code.slice(at + edit.old.length);
    }
    const problem =
      at >= 0
        ? "matches more than one place. Add some of the text around it."
        : `does not occur in the source. ${nearestMatch(code, edit.old)}`;
    const old = JSON.stringify(edit.old.slice(0, EXCERPT_CHARS));
    throw new ToolError(`No edit was applied: in edit ${index + 1}, the text ${old} ${problem}`);
  }, source);
}

/** Shows where the source parts from what the model remembers of it. */
function nearestMatch(code: string, old: string): string {
  let matching = 0;
  for (let failing = old.length; failing - matching > 1; ) {
    const middle = (matching + failing) >> 1;
    if (code.includes(old.slice(0, middle))) matching = middle;
    else failing = middle;
  }
  const advice = "read_widget gives the whole source.";
  if (matching < old.length / 4) return advice;
  const parting = code.indexOf(old.slice(0, matching)) + matching;
  const excerpt = code.slice(Math.max(0, parting - EXCERPT_CHARS), parting + EXCERPT_CHARS);
  return `The closest place reads ${JSON.stringify(excerpt)}. ${advice}`;
}
