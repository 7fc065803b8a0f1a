import { KATEX_STYLES, LIBRARY_PATH } from "../../protocol/libraries.ts";
import { importsIn, importsOthers } from "../../protocol/mentions.ts";

export interface LibrarySource {
  /** The widget origin. */
  origin: string;
  /**
   * Asks the host for a file. Sandboxed frames have no HTTP cache, so the host keeps one copy for
   * all of them. A file that it cannot give is loaded from `origin`.
   */
  fetchFile(file: string): Promise<Blob | undefined>;
}

/** The files that one widget uses, and the URL of each in its frame. */
export function libraryFiles({ origin, fetchFile }: LibrarySource) {
  const loads = new Map<string, Promise<void>>();
  const held = new Map<string, string>();
  const urlOf = (file: string): string => held.get(file) ?? origin + LIBRARY_PATH + file;

  async function hold(file: string): Promise<void> {
    const blob = await fetchFile(file).catch(() => undefined);
    if (blob) held.set(file, URL.createObjectURL(blob));
    if (file === KATEX_STYLES) await addStylesheet(urlOf(file));
    if (blob && importsOthers(file)) importsIn(await blob.text()).forEach(load);
  }

  function load(file: string | undefined): void {
    if (!file || loads.has(file)) return;
    loads.set(file, hold(file));
    if (file.startsWith("katex/")) load(KATEX_STYLES);
  }

  async function settled(): Promise<void> {
    // A Map's iterator also visits what is added meanwhile.
    for (const loading of loads.values()) await loading;
  }

  return { held, urlOf, load, settled };
}

function addStylesheet(href: string): Promise<unknown> {
  return new Promise((done) => {
    const link = document.createElement("link");
    document.head.append(
      Object.assign(link, { rel: "stylesheet", href, onload: done, onerror: done }),
    );
  });
}
