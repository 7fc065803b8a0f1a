import { CDN_ORIGINS, isWebFont, KATEX_STYLES, resolveLibrary } from "../../protocol/libraries.ts";
import { extrasFor, mentionsIn } from "../../protocol/mentions.ts";
import { libraryErrors } from "./explain.ts";
import { type LibrarySource, libraryFiles } from "./files.ts";
import {
  explainFailedImports,
  importedFile,
  mergedImportMap,
  ownImportMap,
  throughOwnMap,
} from "./import-map.ts";
import { redirectLaterUrls } from "./later-urls.ts";

const NO_STYLES = "data:text/css,";
const STYLESHEET = /<link\b[^<>]*>|@import\s*(?:url\([^()]*\)|"[^"]*"|'[^']*')/gi;
const HINT = /^<link[^>]*=\s*["']?(modulepreload|preconnect|dns-prefetch|script)\b/i;
const URL_IN_IT = /(?:https?:)?\/\/[^\s"'<>()]+/;
/** Longer than any mention, so that one which a chunk cuts in two is seen with the next. */
const OVERLAP_CHARS = 450;

export type Libraries = ReturnType<typeof installLibraries>;

/** Makes the library URLs in one widget's frame lead to our copies. */
export function installLibraries(options: LibrarySource & { cdn: boolean }) {
  const files = libraryFiles(options);
  const specifiers = new Set<string>();
  const extras = new Set<string>();
  let tail = "";

  /** Our stylesheets are added as they load, and web fonts are left out: neither needs its link. */
  function redirectStylesheet(url: string): string {
    if (resolveLibrary(url, "global") === KATEX_STYLES) {
      files.load(KATEX_STYLES);
      return NO_STYLES;
    }
    const allowed = options.cdn && CDN_ORIGINS.some((host) => url.startsWith(`${host}/`));
    return isWebFont(url) && !allowed ? NO_STYLES : url;
  }

  redirectLaterUrls((element, url) => {
    if (element instanceof HTMLLinkElement) return redirectStylesheet(url);
    const file = resolveLibrary(url, element.type === "module" ? "module" : "global");
    files.load(file?.startsWith("katex/") ? KATEX_STYLES : undefined);
    return file ? files.urlOf(file) : url;
  });

  return {
    ...libraryErrors(),

    /** Starts loading the libraries that the next chunk of the widget's code names. */
    scan(chunk: string): void {
      const text = tail + chunk;
      tail = text.slice(text.lastIndexOf(">") + 1).slice(-OVERLAP_CHARS);
      for (const file of extrasFor(text)) {
        extras.add(file);
        files.load(file);
      }
      for (const { specifier, form } of mentionsIn(text)) {
        specifiers.add(specifier);
        if (!specifier.endsWith("/")) files.load(resolveLibrary(specifier, form));
      }
    },

    /** Markup that is about to be written, with its link tags and CSS imports redirected. */
    markup(html: string): string {
      return html.replace(STYLESHEET, (found) => {
        if (HINT.test(found)) return "";
        const url = URL_IN_IT.exec(found)?.[0];
        if (!url || redirectStylesheet(url) === url) return found;
        return found.replace(url, NO_STYLES).replace(/\sintegrity\s*=\s*["']?[^"'>]*["']?/i, "");
      });
    },

    /**
     * Waits for the libraries, and points the widget's scripts, which must not have run, at them.
     * Gives the scripts to write, in order: one import map, then the others.
     */
    async prepare(scripts: HTMLScriptElement[]): Promise<HTMLScriptElement[]> {
      const others = scripts.filter((script) => script.type !== "importmap");
      const own = ownImportMap(scripts.filter((script) => script.type === "importmap"));
      for (const specifier of specifiers) {
        if (throughOwnMap(specifier, own) !== specifier) files.load(importedFile(specifier, own));
      }
      await files.settled();
      for (const file of extras) {
        others.unshift(Object.assign(document.createElement("script"), { src: files.urlOf(file) }));
      }
      for (const script of others) {
        const src = script.getAttribute("src");
        if (src) script.src = src;
      }
      explainFailedImports(specifiers, own);
      const map = mergedImportMap({ ...options, own, specifiers, held: files.held });
      const text = JSON.stringify(map).replaceAll("<", "\\u003c");
      return [
        Object.assign(document.createElement("script"), { type: "importmap", text }),
        ...others,
      ];
    },
  };
}
