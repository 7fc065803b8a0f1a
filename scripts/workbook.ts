import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";

type Format = string | number;
type Cell = string | number | [value: string | number, format?: Format, formula?: string];

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relations = (...targets: string[][]) =>
  `<Relationships>${targets.map(([kind, target], index) => `<Relationship Id="r${index}" Type="${RELATIONS}/${kind}" Target="${target}"/>`).join("")}</Relationships>`;

/**
 * An XLSX workbook, for tests and benchmarks. A sheet is a list of rows, or the XML of its rows. A cell is text, a number,
 * or `[number, format, formula]`, where the format is a pattern or the number of a built-in one.
 * `merged` lists ranges such as `A2:A4`, and `uncalculated` marks the workbook as a script does.
 */
export async function workbook(
  sheets: Record<string, Cell[][] | string>,
  { date1904 = false, uncalculated = false, merged = [] as string[] } = {},
) {
  const strings = new Map<string, number>();
  const formats: Format[] = [0];
  function cellXml(cell: Cell, reference: string) {
    if (cell === "") return "";
    if (typeof cell === "string") {
      if (!strings.has(cell)) strings.set(cell, strings.size);
      return `<c r="${reference}" t="s"><v>${strings.get(cell)}</v></c>`;
    }
    const [value, format = 0, formula] = Array.isArray(cell) ? cell : [cell];
    if (!formats.includes(format)) formats.push(format);
    return `<c r="${reference}" s="${formats.indexOf(format)}">${formula ? `<f>${formula}</f>` : ""}<v>${value}</v></c>`;
  }
  const rowXml = (cells: Cell[], row: number) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, String.fromCharCode(65 + at) + (row + 1))).join("")}</row>`;

  const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join("");
  const names = Object.keys(sheets);
  const parts: Record<string, string> = {};
  for (const [index, rows] of Object.values(sheets).entries()) {
    const xml = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    parts[`xl/worksheets/sheet${index}.xml`] =
      `<worksheet><sheetData>${xml}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`;
  }
  const idOf = (format: Format, index: number) =>
    typeof format === "number" ? format : 164 + index;
  const patterns = formats.map((format, index) =>
    typeof format === "number"
      ? ""
      : `<numFmt numFmtId="${idOf(format, index)}" formatCode="${format.replaceAll('"', "&quot;")}"/>`,
  );
  Object.assign(parts, {
    "_rels/.rels": relations(["officeDocument", "xl/workbook.xml"]),
    "xl/_rels/workbook.xml.rels": relations(
      ...names.map((_, index) => ["worksheet", `worksheets/sheet${index}.xml`]),
      ["styles", "styles.xml"],
      ["sharedStrings", "/xl/sharedStrings.xml"],
    ),
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${date1904}"/><sheets>${names.map((name, index) => `<sheet name="${name}" r:id="r${index}"/>`).join("")}</sheets><calcPr fullCalcOnLoad="${uncalculated}"/></workbook>`,
    "xl/styles.xml": `<styleSheet><numFmts>${patterns.join("")}</numFmts><cellXfs>${formats.map((format, index) => `<xf numFmtId="${idOf(format, index)}"/>`).join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${Array.from(strings.keys(), (text) => `<si><t>${text.replaceAll("&", "&amp;")}</t></si>`).join("")}</sst>`,
  });

  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, xml] of Object.entries(parts)) await zip.add(path, new TextReader(xml));
  return zip.close();
}
