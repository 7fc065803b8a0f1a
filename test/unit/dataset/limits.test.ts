import { expect, onTestFinished, test } from "vitest";
import { workbook } from "../../../scripts/workbook.ts";
import { ingest } from "../../../src/durable/dataset/ingest.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { PNG } from "../../support/files.ts";

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const table = (columns) => [list(columns, (n) => `c${n}`), list(columns, Number)];
const sheets = (count, make) =>
  workbook(Object.fromEntries(list(count, (n) => [`S${n}`, make(n)])));
const image = (bytes) => Buffer.concat([PNG], bytes);

/** For each limit, a file of a given size. Those too slow to fill are tried at `lowered`. */
const FILES = {
  tablesPerFile: { lowered: 3, make: (size) => sheets(size, () => table(2)) },
  columnsPerFile: { lowered: 40, make: (size) => sheets(size / 20, () => table(20)) },
  rowChars: { make: (size) => `a,b\n1,${"x".repeat(size - 2)}\n` },
  imageBytes: { make: image, figure: "7 MB" },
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
      const arrival = { file, revision: "", options: {}, others: [], model: { images: true } };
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
