import { DOWNLOAD_FAILED, isWebFont, LIBRARIES, resolveLibrary } from "../../protocol/libraries.ts";

const UNKNOWN_SPECIFIER = /(?:module specifier|The specifier|Module name,) ["“']([^"”']+)/;
const FAILED_IMPORT = /dynamically imported module: (?:\S+?\/libraries\/(?:resolve\/)?)?(\S+)/;
const CONSEQUENCE = /is not defined|find variable/;
/**
 * Templates for three.js carry the polyfill, which no browser that runs a widget needs. Our dialogs
 * load on the mere mention of one, and without them a widget still shows and runs.
 */
const NEEDLESS = /es-module-shims|vitrine\/dialogs/;
/** These files always exist, so it was the network that failed. */
const MAIN_FILE = /(^|\/libraries\/)([\w.-]+\/(global|module)|vitrine\/queries)\.js$/;
/** Our copy of Mermaid reports this itself, and the widget may then throw it again. */
const DIAGRAM = /Mermaid could not draw.*/s;

/** Words errors about libraries for the model: one for each that is missing, and no echo of it. */
export function libraryErrors() {
  let missing: string | undefined;

  function unavailable(url: string): string {
    if (MAIN_FILE.test(url)) return DOWNLOAD_FAILED;
    // A host with no path is reported both with a slash and without.
    const name = url.replace(/\/$/, "");
    missing = `The library ${name.slice(0, 150)} is not available. Use plain code or one of: ${LIBRARIES.join(", ")}.`;
    return missing;
  }

  return {
    /** The error for a script, stylesheet or font that was blocked or failed, if it matters. */
    explainLoad(url: string): string | undefined {
      const isHarmless = isWebFont(url) || NEEDLESS.test(url) || resolveLibrary(url, "global");
      return isHarmless ? undefined : unavailable(url);
    },
    /** An uncaught error's message, or that of the missing library which caused it. */
    explainError(message: string): string {
      const specifier = (UNKNOWN_SPECIFIER.exec(message) ?? FAILED_IMPORT.exec(message))?.[1];
      if (specifier) return unavailable(specifier);
      return (CONSEQUENCE.test(message) && missing) || (DIAGRAM.exec(message)?.[0] ?? message);
    },
  };
}
