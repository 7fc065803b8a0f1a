import {
  BlobReader,
  configure,
  type FileEntry,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { Parser } from "saxen";
import { isVitrineError } from "../../../../protocol/errors.ts";
import { LIMITS } from "../../../../protocol/limits.ts";
import { pacer } from "../pacing.ts";
import { pastLimit, unreadable } from "../source.ts";

const MAX_PARTS = 10_000;

// workerd's own DecompressionStream has no back-pressure, and would hold a whole sheet. A chunk is
// unpacked at once, to as much as a thousand times its size, so chunks are small.
configure({ useWebWorkers: false, useCompressionStream: false, chunkSize: 8 * 1024 });

type Attribute = (name: string) => string | undefined;

/** Names come without their namespace prefix, which each writer picks for itself. */
export interface XmlListener {
  open?(name: string, attribute: Attribute): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** The XML parts of a workbook, each unpacked as it is read and never held whole. */
export class Archive {
  readonly #parts = new Map<string, FileEntry>();

  static async open(file: Blob): Promise<Archive> {
    const archive = new Archive();
    const reader = new ZipReader(new BlobReader(file));
    await explained(async () => {
      let count = 0;
      for await (const entry of reader.getEntriesGenerator()) {
        if (++count > MAX_PARTS) throw pastLimit("A workbook", MAX_PARTS, "parts");
        if (!entry.directory) archive.#parts.set(entry.filename.toLowerCase(), entry);
      }
    });
    return archive;
  }

  /** As the archive declares it. zip.js stops at a part that unpacks to more. */
  sizeOf(path: string): number | undefined {
    return this.#parts.get(path.toLowerCase())?.uncompressedSize;
  }

  /** Hands on a part's text, a piece at a time. */
  async unpack(path: string, hear: (piece: string) => void): Promise<void> {
    const part = this.#parts.get(path.toLowerCase());
    if (!part) throw unreadable(`This is not a whole XLSX workbook: it has no ${path}.`);
    const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });
    const pace = pacer();
    const sink = new WritableStream<Uint8Array>({
      write(bytes) {
        hear(decoder.decode(bytes, { stream: true }));
        return pace(bytes.length);
      },
    });
    await explained(async () => {
      await part.getData(sink, { preventClose: true });
      // zip.js does not pass on a fault in the last write, but the stream has kept it.
      const writer = sink.getWriter();
      await Promise.all([writer.closed, writer.close()]);
    });
  }

  async read(path: string, listener: XmlListener): Promise<void> {
    const parser = new Parser();
    // The parser goes over an unfinished token again with each piece.
    let charsSinceTag = 0;
    let attributesOf: () => Record<string, string>;
    let attributes: Record<string, string> | undefined;
    let decode: (text: string) => string;
    const attribute: Attribute = (name) => {
      attributes ??= attributesOf();
      const prefixed =
        name.startsWith(":") && Object.keys(attributes).find((key) => key.endsWith(name));
      const value = attributes[prefixed || name];
      return value && decode(value);
    };
    parser.on("openTag", (name, getAttributes, decodeEntities) => {
      attributesOf = getAttributes;
      attributes = undefined;
      decode = decodeEntities;
      charsSinceTag = 0;
      listener.open?.(localName(name), attribute);
    });
    parser.on("closeTag", (name) => listener.close?.(localName(name)));
    parser.on("text", (text, decodeEntities) => listener.text?.(decodeEntities(text)));
    parser.on("cdata", (text) => listener.text?.(text));

    await this.unpack(path, (xml) => {
      if (charsSinceTag > LIMITS.rowChars) throw pastLimit("A cell", LIMITS.rowChars, "characters");
      charsSinceTag += xml.length;
      parser.write(xml);
    });
    await explained(async () => parser.end());
  }
}

/** XML has two ways to write it, and writers use both. */
export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";

const localName = (name: string): string => name.slice(name.indexOf(":") + 1);

async function explained(work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (isVitrineError(error)) throw error;
    throw unreadable(`This workbook is damaged (${(error as Error).message}). Save it again.`);
  }
}
