import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";

/** Posts a file as a browser would, or with `replaces`, puts it in another's place. */
export async function upload(service, conversation, name, contents, more = {}) {
  const { type, query = "", replaces, headers } = more;
  const form = new FormData();
  form.set("file", new File([contents], name, { type }));
  const encoded = new Response(form);
  return service.fetch(`${conversation.path}/files${replaces ? `/${replaces}` : ""}${query}`, {
    method: replaces ? "PUT" : "POST",
    headers: { "Content-Type": encoded.headers.get("Content-Type"), ...headers },
    body: await encoded.bytes(),
  });
}

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==",
  "base64",
);

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relations = (...targets) =>
  `<Relationships>${targets.map(([kind, target], index) => `<Relationship Id="r${index}" Type="${RELATIONS}/${kind}" Target="${target}"/>`).join("")}</Relationships>`;

/**
 * An XLSX workbook. A sheet is a list of rows, or the XML of its rows. A cell is text, a number,
 * or `[number, format]`, where the format is a pattern or the number of a built-in one.
 */
export async function workbook(sheets, { date1904 = false } = {}) {
  const strings = new Map();
  const formats = [0];
  function cellXml(cell, reference) {
    if (cell === "") return "";
    if (typeof cell === "string") {
      if (!strings.has(cell)) strings.set(cell, strings.size);
      return `<c r="${reference}" t="s"><v>${strings.get(cell)}</v></c>`;
    }
    const [value, format = 0] = [cell].flat();
    if (!formats.includes(format)) formats.push(format);
    return `<c r="${reference}" s="${formats.indexOf(format)}"><v>${value}</v></c>`;
  }
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, at) => cellXml(cell, String.fromCharCode(65 + at) + (row + 1))).join("")}</row>`;

  const names = Object.keys(sheets);
  const parts = {};
  for (const [index, rows] of Object.values(sheets).entries()) {
    const xml = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    parts[`xl/worksheets/sheet${index}.xml`] =
      `<worksheet><sheetData>${xml}</sheetData></worksheet>`;
  }
  const idOf = (format, index) => (typeof format === "number" ? format : 164 + index);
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
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${date1904}"/><sheets>${names.map((name, index) => `<sheet name="${name}" r:id="r${index}"/>`).join("")}</sheets></workbook>`,
    "xl/styles.xml": `<styleSheet><numFmts>${patterns.join("")}</numFmts><cellXfs>${formats.map((format, index) => `<xf numFmtId="${idOf(format, index)}"/>`).join("")}</cellXfs></styleSheet>`,
    "xl/sharedStrings.xml": `<sst>${Array.from(strings.keys(), (text) => `<si><t>${text.replaceAll("&", "&amp;")}</t></si>`).join("")}</sst>`,
  });

  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const [path, xml] of Object.entries(parts)) await zip.add(path, new TextReader(xml));
  return zip.close();
}
