import { stringify } from "csv-stringify/sync";
import * as z from "zod";
import { type AppContext, givesJson } from "./router.ts";

export interface Sheet {
  columns: string[];
  /** At least one, even if it is empty. Each is sent before the next is asked for. */
  pages: AsyncIterator<object[]>;
}

export function givesCsv(description: string) {
  const content = { "text/csv": { schema: z.string() } };
  return { ...givesJson(z.string(), description), 200: { description, content } };
}

/** Streams a file for a spreadsheet, in which users' text stays text. */
export function sendCsv(c: AppContext, filename: string, { columns, pages }: Sheet) {
  let first = true;
  const body = new ReadableStream({
    async pull(stream) {
      const page = await pages.next();
      if (page.done) return stream.close();
      // A spreadsheet runs a cell that starts with `=`, and needs the BOM to know UTF-8.
      const options = { columns, header: first, bom: first, escape_formulas: true };
      stream.enqueue(Buffer.from(stringify(page.value, options)));
      first = false;
    },
  });
  return c.body(body, 200, {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": `attachment; filename="${filename}"`,
  });
}
