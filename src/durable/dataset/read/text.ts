import { VitrineError } from "../../../protocol/errors.ts";
import { pacer } from "./pacing.ts";

const CHUNK_BYTES = 256 * 1024;

/** A file's text, a piece at a time, with no byte-order mark. It is never read as garble. */
export async function* textOf(file: Blob, encoding?: string): AsyncGenerator<string, void> {
  const decoder = decoderFor(encoding ?? (await markedEncoding(file)));
  const pace = pacer();
  for (let start = 0; start < file.size; start += CHUNK_BYTES) {
    const end = start + CHUNK_BYTES;
    const bytes = await file.slice(start, end).arrayBuffer();
    let text: string;
    try {
      text = decoder.decode(bytes, { stream: end < file.size });
    } catch {
      throw wrongEncoding(decoder);
    }
    // UTF-16 and binary data can be valid UTF-8, but no table holds a NUL.
    if (text.includes("\0")) throw wrongEncoding(decoder, ", since it holds NUL bytes");
    yield text;
    await pace(bytes.byteLength);
  }
}

/** A spreadsheet's "Unicode text" is UTF-16, and its first two bytes say so. */
async function markedEncoding(file: Blob): Promise<string> {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false });
  } catch {
    throw new VitrineError("invalid_request", `There is no encoding named "${encoding}".`);
  }
}

function wrongEncoding({ encoding }: TextDecoder, sign = ""): VitrineError {
  const message = `This file is not ${encoding.toUpperCase()} text${sign}. Name its encoding (such as windows-1252 or utf-16le), or save it again as UTF-8.`;
  return new VitrineError("wrong_encoding", message);
}
