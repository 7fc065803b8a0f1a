import { VitrineError } from "../../protocol/errors.ts";
import { KATEX_STYLES, LIBRARY_PATH, resolveLibrary } from "../../protocol/libraries.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { extrasFor, importsIn, importsOthers, mentionsIn } from "../../protocol/mentions.ts";
import type { OfflineWidget } from "../../protocol/offline.ts";

/** Every library file that `code` names, with all that those need, and their licences. */
export async function librariesOf(
  code: string,
  served: Fetcher,
): Promise<Pick<OfflineWidget, "libraries" | "licences">> {
  async function read(file: string): Promise<string | undefined> {
    const response = await served.fetch(`https://libraries.invalid${LIBRARY_PATH}${file}`);
    // Code is searched generously, so it may seem to name an add-on that does not exist.
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`The widget Worker answered ${response.status} for ${file}`);
    return response.text();
  }

  const wanted = new Set(
    mentionsIn(code)
      .filter(({ specifier }) => !specifier.endsWith("/"))
      .map(({ specifier, form }) => resolveLibrary(specifier, form)),
  );
  for (const file of extrasFor(code)) wanted.add(file);
  const libraries: Record<string, string> = {};
  let reads = 0;
  // A Set's iterator also visits what is added meanwhile.
  for (const file of wanted) {
    if (!file) continue;
    if (++reads > LIMITS.libraryFilesPerWidget) {
      throw new VitrineError("too_large", "The widget names too many library files.");
    }
    const text = await read(file);
    if (text === undefined) continue;
    libraries[file] = text;
    if (file.startsWith("katex/")) wanted.add(KATEX_STYLES);
    if (importsOthers(file)) for (const needed of importsIn(text)) wanted.add(needed);
  }

  const names = new Set(Object.keys(libraries).map((file) => file.split("/")[0]));
  const licences = await Promise.all([...names].map((name) => read(`${name}/LICENSES.txt`)));
  return { libraries, licences: licences.filter(Boolean).join("\n\n") };
}
