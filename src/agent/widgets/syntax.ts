import { getLineInfo, parse } from "acorn";
import { Parser } from "htmlparser2";
import { LIMITS } from "../../protocol/limits.ts";

interface Script {
  sourceType: "script" | "module";
  start: number;
  text: string;
}

const RUNNABLE_TYPE = /^(?:|module|(?:text|application)\/(?:java|ecma)script)$/;
const EXCERPT_CHARS = 60;

/** The syntax errors in a widget's inline scripts, for when no browser is there to find them. */
export function syntaxErrors(code: string): string[] {
  const errors: string[] = [];
  for (const { sourceType, start, text } of inlineScripts(code)) {
    try {
      parse(text, { ecmaVersion: "latest", sourceType });
    } catch (error) {
      const { message, pos = 0 } = error as SyntaxError & { pos?: number };
      const { line } = getLineInfo(code, start + pos);
      const near = text.slice(Math.max(0, pos - EXCERPT_CHARS), pos + EXCERPT_CHARS);
      const reason = message.replace(/ \(\d+:\d+\)$/, "");
      errors.push(`SyntaxError: ${reason}, on line ${line} near: ${near}`.toWellFormed());
      if (errors.length === LIMITS.errorsPerReport) break;
    }
  }
  return errors;
}

function inlineScripts(code: string): Script[] {
  const scripts: Script[] = [];
  let open: Script | undefined;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const type = (attributes.type ?? "").trim().toLowerCase();
        if (name !== "script" || "src" in attributes || !RUNNABLE_TYPE.test(type)) return;
        const sourceType = type === "module" ? "module" : "script";
        open = { sourceType, start: parser.endIndex + 1, text: "" };
        scripts.push(open);
      },
      ontext(text) {
        if (open) open.text += text;
      },
      onclosetag() {
        open = undefined;
      },
    },
    { recognizeCDATA: true },
  );
  parser.end(code);
  return scripts;
}
