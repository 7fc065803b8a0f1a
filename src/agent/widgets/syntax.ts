import { getLineInfo, parse } from "acorn";
import { LIMITS } from "../../protocol/limits.ts";
import { elementsOf } from "../../protocol/markup.ts";

const RUNNABLE_TYPE = /^(?:|module|(?:text|application)\/(?:java|ecma)script)$/;
const EXCERPT_CHARS = 60;

/** The syntax errors in a widget's inline scripts, for when no browser is there to find them. */
export function syntaxErrors(code: string): string[] {
  const errors: string[] = [];
  for (const { name, attributes, text, textAt } of elementsOf(code)) {
    const type = (attributes.type ?? "").trim().toLowerCase();
    if (name !== "script" || "src" in attributes || !RUNNABLE_TYPE.test(type)) continue;
    try {
      parse(text, { ecmaVersion: "latest", sourceType: type === "module" ? "module" : "script" });
    } catch (error) {
      const { message, pos = 0 } = error as SyntaxError & { pos?: number };
      const { line } = getLineInfo(code, textAt + pos);
      const near = text.slice(Math.max(0, pos - EXCERPT_CHARS), pos + EXCERPT_CHARS);
      const reason = message.replace(/ \(\d+:\d+\)$/, "");
      errors.push(`SyntaxError: ${reason}, on line ${line} near: ${near}`.toWellFormed());
      if (errors.length === LIMITS.errorsPerReport) break;
    }
  }
  return errors;
}
