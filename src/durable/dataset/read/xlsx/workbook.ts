import { LIMITS } from "../../../../protocol/limits.ts";
import { pastLimit, type Source, unreadable } from "../source.ts";
import { Archive, isTrue } from "./archive.ts";
import { readSharedStrings, sheetListener } from "./cells.ts";
import { readFormats } from "./formats.ts";
import { type Outline, readOutline } from "./outline.ts";

/** Styles and lists of parts are held in memory, and a real one is far smaller than this. */
const INDEX_BYTES = 16 * 2 ** 20;

interface Relation {
  id: string | undefined;
  kind: string | undefined;
  path: string;
}

/**
 * The libraries that read a whole workbook hold every cell in memory, several times what an
 * isolate has. This streams the same parts through a ZIP reader and an XML parser.
 */
export async function workbookSource(file: Blob): Promise<Source> {
  const archive = await Archive.open(file);
  const within = (limit: number, thing: string, ...paths: string[]): string => {
    const size = paths.reduce((sum, path) => sum + (archive.sizeOf(path) ?? 0), 0);
    if (size > limit) throw pastLimit(`Unpacked, ${thing}`, limit, "bytes");
    return paths[0] ?? "";
  };
  const index = (path: string) => within(INDEX_BYTES, "a workbook's index", path);
  const pathOf = (kind: string, among: Relation[]) => among.find((one) => one.kind === kind)?.path;

  async function relationsOf(part: string): Promise<Relation[]> {
    const relations: Relation[] = [];
    await archive.read(index(part.replace(/[^/]*$/, "_rels/$&.rels")), {
      open(name, attribute) {
        if (name !== "Relationship" || attribute("TargetMode") === "External") return;
        const { pathname } = new URL(attribute("Target") ?? "", `file:///${part}`);
        const kind = attribute("Type")?.split("/").at(-1);
        relations.push({ id: attribute("Id"), kind, path: decodeURI(pathname.slice(1)) });
      },
    });
    return relations;
  }

  const main = archive.sizeOf("_rels/.rels") && pathOf("officeDocument", await relationsOf(""));
  if (!main || !/workbook[^/]*\.xml$/i.test(main)) {
    throw unreadable("This archive is not an XLSX workbook. Save the table as XLSX or CSV.");
  }
  const relations = await relationsOf(main);
  const sheets: { name?: string; path: string; hidden: boolean }[] = [];
  let is1904 = false;
  let isUncalculated = false;
  await archive.read(index(main), {
    open(name, attribute) {
      if (name === "workbookPr") is1904 ||= isTrue(attribute("date1904"));
      if (name === "calcPr") isUncalculated = isTrue(attribute("fullCalcOnLoad"));
      if (name !== "sheet") return;
      const { kind, path = "" } = relations.find(({ id }) => id === attribute(":id")) ?? {};
      const hidden = (attribute("state") ?? "visible") !== "visible";
      if (kind === "worksheet") sheets.push({ name: attribute("name"), path, hidden });
      if (sheets.length > LIMITS.tablesPerFile)
        throw pastLimit("A workbook", LIMITS.tablesPerFile, "sheets");
    },
  });
  within(LIMITS.unpackedBytes, "a workbook", ...sheets.map(({ path }) => path));

  const [strings, styles] = [pathOf("sharedStrings", relations), pathOf("styles", relations)];
  if (strings) within(LIMITS.sharedStringBytes, "a workbook's distinct text", strings);
  const workbook = {
    isUncalculated,
    strings: strings ? await readSharedStrings(archive, strings) : [],
    formats: styles ? await readFormats(archive, index(styles), is1904) : [],
  };

  const outlines: Outline[] = [];
  return async (open) => {
    for (const [at, { name, path, hidden }] of sheets.entries()) {
      const notes = hidden ? ["The workbook hides this sheet."] : [];
      const sink = open({ name, decimalPoint: true, notes });
      outlines[at] ??= await readOutline(archive, path, outlines);
      await archive.read(path, sheetListener(sink, workbook, outlines[at], notes));
      sink.end();
    }
  };
}
