// Reads from a widget's code, without running it, which files it may need.
import { type LibraryForm, QUERIES_TYPE, resolveLibrary } from "./libraries.ts";

/** A place where code names something that it may load. */
export interface Mention {
  specifier: string;
  form: LibraryForm;
}

const IMPORTED = /\b(?:from|import)\s{0,9}\(?\s{0,9}["'`]([^\s"'`<>]{1,300})(?=["'`])/;
const QUOTED_URL = /["'`(=]((?:https?:)?\/\/[^\s"'`<>()]{1,300})(?=[\s"'`>)])/;
const TYPE_BEFORE = /(module\b[^<>]{0,99}?)?/;
const TYPE_AFTER = /(?=([^<>\n]{0,99}?type=["']?module)?)/;
const MENTION = new RegExp(
  `${IMPORTED.source}|${TYPE_BEFORE.source}${QUOTED_URL.source}${TYPE_AFTER.source}`,
  "g",
);

/**
 * The imports and URLs in a widget's code, or in one of our modules. It errs towards too many.
 * None spans a `<` or a `>`.
 */
export function mentionsIn(code: string): Mention[] {
  return Array.from(code.matchAll(MENTION), ([, imported, typeBefore, url = "", typeAfter]) => {
    const isModule = imported || typeBefore || typeAfter || /esm|\.mjs|module|\/jsm\//.test(url);
    return { specifier: imported ?? url, form: isModule ? "module" : "global" };
  });
}

/** Only add-ons import other files. */
export function importsOthers(file: string): boolean {
  return /\/module\/|^chartjs-.*module/.test(file);
}

/** The files that one of our add-ons imports. */
export function importsIn(addon: string): (string | undefined)[] {
  return mentionsIn(addon)
    .filter(({ specifier }) => !specifier.includes("//"))
    .map(({ specifier }) => resolveLibrary(specifier, "module"));
}

/** The parts of the runtime that few widgets need, by folder, with the sign of that in their code. */
export const EXTRAS = {
  queries: new RegExp(QUERIES_TYPE),
  dialogs: /\b(alert|confirm|prompt)\b/,
};

export const extraFile = (name: string): string => `vitrine/${name}.js`;

/** The files to run ahead of this code. It errs towards too many. */
export function extrasFor(code: string): string[] {
  return Object.entries(EXTRAS).flatMap(([name, sign]) => (sign.test(code) ? extraFile(name) : []));
}
