import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { newId } from "../../src/protocol/ids.ts";
import { Query } from "../../src/protocol/query.ts";

export function uploadOf(csv) {
  const form = new FormData();
  form.set("file", new File([csv], "t.csv"));
  const { body, headers } = new Response(form);
  return { body, contentType: headers.get("Content-Type") };
}

/** Runs inside a new dataset, which begins with this file as the table `t`. */
export async function withDataset(csv, work) {
  const conversation = newId();
  const stub = env.DATASETS.getByName(conversation);
  const blobs = async () => (await env.FILES.list({ prefix: conversation })).objects.length;
  await runInDurableObject(stub, async (dataset, { storage }) => {
    dataset.open({ conversation, model: {} });
    const file = await dataset.add(uploadOf(csv), {});
    const ask = (query, options?) => dataset.query(Query.parse({ table: "t", ...query }), options);
    const rows = (...input) => ask(...input).rows.map(Object.values);
    const tables = () =>
      storage.sql.exec("SELECT 1 FROM sqlite_master WHERE name LIKE 'rows%'").toArray().length;
    await work({ dataset, file, ask, rows, tables, blobs, storage, conversation });
  });
  return { stub, blobs };
}
