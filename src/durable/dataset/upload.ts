import {
  getMultipartBoundary,
  MaxFileSizeExceededError,
  MaxTotalSizeExceededError,
  parseMultipartStream,
} from "@remix-run/multipart-parser";
import { VitrineError } from "../../protocol/errors.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/text.ts";
import { pastLimit } from "./read/source.ts";

/** A request's body, which the Worker hands on unread so that a file is in memory only once. */
export interface Upload {
  body: ReadableStream<Uint8Array>;
  contentType: string;
}

export const fileTooLarge = (): VitrineError => pastLimit("A file", LIMITS.fileBytes, "bytes");

export async function receive({ body, contentType }: Upload): Promise<File> {
  const boundary = getMultipartBoundary(contentType) ?? "";
  const limits = { maxFileSize: LIMITS.fileBytes, maxTotalSize: LIMITS.fileBytes, maxParts: 20 };
  const files: File[] = [];
  try {
    for await (const { name, filename, content } of parseMultipartStream(body, {
      boundary,
      ...limits,
    })) {
      const shownName = clip(filename?.split(/[/\\]/).at(-1)?.trim() || "file", LIMITS.titleChars);
      if (name === "file") files.push(new File(content, shownName.toWellFormed()));
    }
  } catch (error) {
    if (error instanceof MaxFileSizeExceededError || error instanceof MaxTotalSizeExceededError)
      throw fileTooLarge();
    throw new VitrineError(
      "invalid_request",
      "The upload broke off, or is not multipart form data.",
    );
  }
  const [file, another] = files;
  if (file && !another) return file;
  throw new VitrineError("invalid_request", "Send one file, in the multipart field `file`.");
}
