import { DurableObject } from "cloudflare:workers";
import Papa from "papaparse";

/** The least that storing a CSV takes: parse it, and insert its cells as they are. */
export class Plain extends DurableObject {
  override async fetch(request: Request): Promise<Response> {
    const file = (await request.formData()).get("file");
    const parsed = Papa.parse<string[]>(await file.text(), {
      delimiter: ",",
      skipEmptyLines: true,
    });
    const [header = [], ...rows] = parsed.data;
    const { sql } = this.ctx.storage;
    sql.exec(`CREATE TABLE data (${header.map((_, at) => `c${at}`)})`);
    const slots = `(${header.map(() => "?")})`;
    const batchRows = Math.floor(100 / header.length);
    const statement = (count: number) => `INSERT INTO data VALUES ${Array(count).fill(slots)}`;
    const full = statement(batchRows);
    for (let at = 0; at < rows.length; at += batchRows) {
      const batch = rows.slice(at, at + batchRows);
      sql.exec(batch.length === batchRows ? full : statement(batch.length), ...batch.flat());
    }
    return Response.json({ tables: [{ rows: rows.length }] });
  }
}

export default {
  fetch: (request: Request, env: { PLAIN: DurableObjectNamespace }) =>
    env.PLAIN.get(env.PLAIN.newUniqueId()).fetch(request),
};
