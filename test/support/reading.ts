import { ingest } from "../../src/durable/dataset/ingest.ts";

/** A file's tables, each with all of its values. `replaced` is what reading an earlier file gave. */
export async function readAll(contents, options = {}, replaced?) {
  const written = [];
  const previous = replaced && { file: replaced.file, mustMatch: true };
  const arrival = { file: new File([contents], "data"), options, others: [], previous };
  const file = await ingest(arrival, () => {
    const rows = written[written.push([]) - 1];
    return { add: (values) => rows.push(values), finish() {} };
  });
  return file.tables.map((table, index) => ({
    ...table,
    file,
    head: table.columns.map(({ name, type }) => `${name}:${type}`).join(),
    values: written[index],
    notes: table.notes.join(" "),
  }));
}

export const read = async (...input) => (await readAll(...input))[0];
