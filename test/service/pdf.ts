import { PDFDocument } from "@cantoo/pdf-lib";

/** A document of blank pages. */
export async function pdf(pages) {
  const document = await PDFDocument.create();
  for (let page = 0; page < pages; page++) document.addPage();
  return Buffer.from(await document.save());
}
