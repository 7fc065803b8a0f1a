import { CDN_ORIGINS, LIBRARIES, LIBRARY_PATH, resolveLibrary } from "../../protocol/libraries.ts";

interface ImportMap {
  imports?: Record<string, string>;
  scopes?: Record<string, Record<string, string>>;
}

const ADDONS = "three/module/";

interface Parts {
  origin: string;
  cdn: boolean;
  /** The widget's own map. */
  own: ImportMap;
  /** Every specifier and URL that the widget's code spells out. */
  specifiers: Iterable<string>;
  /** The `blob:` URL of each file that the frame holds. */
  held: Map<string, string>;
}

/** What the widget's own map makes of a specifier. */
export function throughOwnMap(specifier: string, { imports = {} }: ImportMap): string {
  const [key] = Object.keys(imports)
    .filter((key) => key === specifier || (key.endsWith("/") && specifier.startsWith(key)))
    .sort((a, b) => b.length - a.length);
  return key ? imports[key] + specifier.slice(key.length) : specifier;
}

/** Our file for an import: by where the widget's own map sends it, or else by its name. */
export function importedFile(specifier: string, own: ImportMap): string | undefined {
  return (
    resolveLibrary(throughOwnMap(specifier, own), "module") ?? resolveLibrary(specifier, "module")
  );
}

/** The one import map of a widget, since Firefox takes no second. */
export function mergedImportMap({ origin, cdn, own, specifiers, held }: Parts): ImportMap {
  const base = origin + LIBRARY_PATH;
  // A specifier that is put together at run time is only known to the server, which resolves it.
  const viaServer = (prefix: string): string => `${base}resolve/${prefix.replace("://", "/")}`;
  const imports: Record<string, string> = { "three/": viaServer("three/") };
  if (!cdn) for (const host of CDN_ORIGINS) imports[`${host}/`] = viaServer(`${host}/`);
  for (const [file, url] of held) {
    imports[base + file] = url;
    // The name by which one add-on imports another.
    if (file.startsWith(ADDONS)) imports[file.replace(ADDONS, "three/addons/")] = url;
  }
  for (const [key, target] of Object.entries(own.imports ?? {})) {
    const ours = key.endsWith("/") && [target, key].find((name) => resolveLibrary(name, "module"));
    imports[key] = ours ? viaServer(ours) : target;
  }
  for (const specifier of [...LIBRARIES, ...Object.keys(own.imports ?? {}), ...specifiers]) {
    if (specifier.endsWith("/")) continue;
    const target = throughOwnMap(specifier, own).replace(/^\/\//, "https://");
    const file = importedFile(specifier, own);
    if (file) imports[specifier] = held.get(file) ?? base + file;
    // Left as it is, the CSP blocks it, and the error has the URL that the model wrote.
    else if (target.includes("://")) imports[specifier] = target;
  }
  return { ...own, imports };
}

/** The import maps that a widget wrote, as one. */
export function ownImportMap(scripts: HTMLScriptElement[]): ImportMap {
  const own: Required<ImportMap> = { imports: {}, scopes: {} };
  for (const { text } of scripts) {
    try {
      const { imports, scopes }: ImportMap = JSON.parse(text);
      for (const [key, url] of Object.entries(imports ?? {})) own.imports[key] ??= String(url);
      Object.assign(own.scopes, scopes);
    } catch {
      // Our own map has every library that we serve, so the widget may well run without this one.
    }
  }
  return own;
}

/** A module whose static import is not found fails without a word. A dynamic one says which. */
export function explainFailedImports(specifiers: Set<string>, own: ImportMap): void {
  const onError = ({ target }: Event): void => {
    if (!(target instanceof HTMLScriptElement) || target.src) return;
    for (const specifier of specifiers) {
      const isOurs = importedFile(specifier, own) || specifier.startsWith("three/");
      if (isOurs && !specifier.endsWith("/")) import(specifier);
    }
  };
  addEventListener("error", onError, true);
}
