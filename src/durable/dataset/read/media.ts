import { imageSize } from "image-size";
import { LIMITS } from "../../../protocol/limits.ts";
import { pastLimit, unreadable } from "./source.ts";

// For reserving a budget. Claude scales an image down to 4,784 tokens, and GPT to fewer. A page of
// a PDF is sent as an image and as its text, which is typically 3,000 tokens at most.
const TOKENS_PER_IMAGE = 5000;
const TOKENS_PER_PAGE = 8000;

// A provider would refuse a bad file on every later turn too, so it is stopped at the door.

export async function tokensOfImage(file: Blob): Promise<number> {
  if (file.size > LIMITS.imageBytes) throw pastLimit("An image", LIMITS.imageBytes, "bytes");
  const size = await file
    .bytes()
    .then(imageSize)
    .catch(() => undefined);
  if (!size) throw unreadable("This image is damaged.");
  if (Math.max(size.width, size.height) > LIMITS.imagePixelsPerSide) {
    throw pastLimit("An image", LIMITS.imagePixelsPerSide, "pixels a side");
  }
  return TOKENS_PER_IMAGE;
}

export async function tokensOfPdf(file: Blob): Promise<number> {
  const limit = LIMITS.mediaBytesPerConversation;
  if (file.size > limit) throw pastLimit("A PDF", limit, "bytes");
  const { PDFDocument } = await import("@cantoo/pdf-lib");
  const pages = await PDFDocument.load(await file.bytes(), { updateMetadata: false })
    .then((pdf) => pdf.getPageCount())
    .catch(() => 0);
  if (pages === 0) throw unreadable("This PDF is damaged, or is protected by a password.");
  if (pages > LIMITS.pdfPages) throw pastLimit("A PDF", LIMITS.pdfPages, "pages");
  return pages * TOKENS_PER_PAGE;
}
