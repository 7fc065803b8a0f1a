import { PDFDocument } from "@cantoo/pdf-lib";
import { expect, onTestFinished, test, vi } from "vitest";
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

function lower(name, value) {
  const real = LIMITS[name];
  LIMITS[name] = value;
  onTestFinished(() => {
    LIMITS[name] = real;
  });
}

function read(contents, { others = [], add = () => {} } = {}) {
  const file = new File([contents], "data");
  const model = { images: true, pdfs: true };
  return ingest({ file, revision: "", options: {}, others, model }, () => ({ add, finish() {} }));
}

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
    const {
      make,
      lowered: limit = LIMITS[name],
      figure = limit.toLocaleString("en"),
    } = FILES[name];
    lower(name, limit);
    await expect(read(await make(limit))).resolves.toMatchObject({ name: "data" });

    const add = vi.fn();
    await expect(read(await make(limit * 3), { add })).rejects.toMatchObject({
      code: "too_large",
      message: expect.stringContaining(figure),
    });
    expect(add).not.toHaveBeenCalled();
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

test("images may fill a conversation's bytes for media, and no more", async () => {
  const others = [{ kind: "image", bytes: LIMITS.mediaBytesPerConversation - PNG.length }];
  await expect(read(PNG, { others })).resolves.toMatchObject({ kind: "image" });
  await expect(read(image(2 ** 20), { others })).rejects.toThrow("16 MB");
});

test("a workbook with too much distinct text is refused", async () => {
  lower("sharedStringBytes", 2 ** 20);
  const text = (count) => workbook({ S: list(count, (n) => [`${n}${"a".repeat(1000)}`]) });
  await expect(read(await text(1000))).resolves.toMatchObject({ kind: "tables" });
  await expect(read(await text(3000))).rejects.toThrow(/distinct text.*1 MB|1 MB.*distinct text/);
});

test("long names of columns are clipped to what a query may name, and stay distinct", async () => {
  const { tables } = await read(`${list(3, (n) => `${"a".repeat(5000)}${n}`)}\n1,2,3\n`);
  const names = tables[0].columns.map(({ name }) => name);
  expect(new Set(names.filter((name) => name.length <= LIMITS.columnNameChars)).size).toBe(3);
});
