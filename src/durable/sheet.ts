import { stringify } from "csv-stringify/sync";

export interface Sheet {
  columns: string[];
  /** At least one, even if it is empty. Each is sent before the next is asked for. */
  pages: AsyncIterator<object[]> | Iterator<object[]>;
}

/** A file for a spreadsheet, in which users' text stays text. */
export function csvOf({ columns, pages }: Sheet): ReadableStream<Uint8Array> {
  let first = true;
  return new ReadableStream({
    async pull(stream) {
      const page = await pages.next();
      if (page.done) return stream.close();
      // A spreadsheet runs a cell that starts with `=`, and needs the BOM to know UTF-8.
      const options = { columns, header: first, bom: first, escape_formulas: true };
      stream.enqueue(Buffer.from(stringify(page.value, options)));
      first = false;
    },
  });
}
