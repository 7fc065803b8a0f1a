import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, onTestFinished, test } from "vitest";
import { workbook } from "../../../scripts/workbook.ts";
import { ingest } from "../../../src/durable/dataset/ingest.ts";
import { receive } from "../../../src/durable/dataset/upload.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { PNG } from "../../support/files.ts";

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const table = (columns) => [list(columns, (n) => `c${n}`), list(columns, Number)];
const sheets = (count, make) =>
  workbook(Object.fromEntries(list(count, (n) => [`S${n}`, make(n)])));
const image = (bytes) => Buffer.concat([PNG], bytes);

async function pdf(pages) {
  const document = await PDFDocument.create();
  list(pages, () => document.addPage());
  return document.save();
}

/** The rest of a sheet's XML takes less than 100 bytes. */
const unpackingTo = (bytes) =>
  workbook({ S: "<row><c><v>1</v></c></row>".repeat((bytes - 100) / 26) });

/** For each limit, a file of a given size. Those too slow to fill are tried at `lowered`. */
const FILES = {
  tablesPerFile: { lowered: 3, make: (size) => sheets(size, () => table(2)) },
  columnsPerFile: { lowered: 40, make: (size) => sheets(size / 20, () => table(20)) },
  rowChars: { make: (size) => `a,b\n1,${"x".repeat(size - 2)}\n` },
  imageBytes: { make: image, figure: "7 MB" },
  pdfPages: { make: pdf },
  unpackedBytes: { lowered: 2 ** 20, make: unpackingTo, figure: "1 MB" },
  rowsPerFile: { lowered: 900, make: (size) => `a,b\n${"1,2\n".repeat(size)}` },
  cellsPerFile: { lowered: 900, make: (size) => `a,b\n${"1,2\n".repeat(size / 2)}` },
  textCharsPerFile: { lowered: 900, make: (size) => `a,b\n${"x,y\n".repeat(size / 2)}` },
};

test.each(Object.keys(FILES))(
  "a file at %s is read, and a larger one stores nothing",
  async (name) => {
    const real = LIMITS[name];
    const { make, lowered: limit = real, figure = limit.toLocaleString("en") } = FILES[name];
    LIMITS[name] = limit;
    onTestFinished(() => {
      LIMITS[name] = real;
    });
    let written = 0;
    const read = async (size) => {
      const file = new File([await make(size)], "data");
      const arrival = {
        file,
        revision: "",
        options: {},
        others: [],
        model: { images: true, pdfs: true },
      };
      written = 0;
      return ingest(arrival, () => ({ add: () => written++, finish() {} }));
    };

    await expect(read(limit)).resolves.toMatchObject({ name: "data" });
    await expect(read(limit * 3)).rejects.toMatchObject({
      code: "too_large",
      message: expect.stringContaining(figure),
    });
    expect(written).toBe(0);
  },
);

test("an upload may have the limit's bytes, and not one more", async () => {
  function upload(bytes) {
    const form = new FormData();
    form.set("file", new File([new Uint8Array(bytes)], "data"));
    const { body, headers } = new Response(form);
    return receive({ body, contentType: headers.get("Content-Type") });
  }
  expect((await upload(LIMITS.fileBytes)).size).toBe(LIMITS.fileBytes);
  await expect(upload(LIMITS.fileBytes + 1)).rejects.toThrow("30 MB");
});
