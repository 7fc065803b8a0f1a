import { VitrineError } from "../../../protocol/errors.ts";
import { csvSource } from "./csv.ts";
import { jsonSource } from "./json.ts";
import { tokensOfImage, tokensOfPdf } from "./media.ts";
import type { Source } from "./source.ts";
import { workbookSource } from "./xlsx/workbook.ts";

export type Contents = { mediaType: string } & (
  | { kind: "tables"; source: Source }
  | { kind: "image" | "pdf"; tokens: number }
);

const IMAGES = {
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
};

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const BOM_AND_SPACE = /^(\xef\xbb\xbf)?\s*/;

const ADVICE: [RegExp, string][] = [
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    "This is an old Office file, or one with a password. Save it as XLSX or CSV, with no password.",
  ],
  [
    /^(.{4}ftyp|II\*\0|MM\0\*)/s,
    "This kind of picture or video cannot be read. Save it as PNG or JPEG.",
  ],
  [
    /^<(\?xml|!doctype|html|table|svg)/i,
    "This is HTML or XML, whatever its name says. Save the table as XLSX or CSV.",
  ],
];

/** By its bytes. The type that a browser declares depends on what its computer has installed. */
export async function recognise(file: File, encoding?: string): Promise<Contents> {
  const start = String.fromCharCode(...(await file.slice(0, 256).bytes())).replace(
    BOM_AND_SPACE,
    "",
  );
  for (const [mediaType, signature] of Object.entries(IMAGES)) {
    if (signature.test(start))
      return { kind: "image", mediaType, tokens: await tokensOfImage(file) };
  }
  if (start.startsWith("%PDF-")) {
    return { kind: "pdf", mediaType: "application/pdf", tokens: await tokensOfPdf(file) };
  }
  if (start.startsWith("PK\x03\x04")) {
    return { kind: "tables", mediaType: XLSX, source: await workbookSource(file) };
  }
  const advice = ADVICE.find(([signature]) => signature.test(start))?.[1];
  if (advice) throw new VitrineError("unsupported_media_type", advice);
  if (/\.(json|jsonl|ndjson)$/i.test(file.name) || /^(\{\s*"|\[\s*[[{])/.test(start)) {
    return {
      kind: "tables",
      mediaType: "application/json",
      source: await jsonSource(file, encoding),
    };
  }
  return { kind: "tables", mediaType: "text/csv", source: await csvSource(file, encoding) };
}
