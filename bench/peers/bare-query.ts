import { DurableObject } from "cloudflare:workers";
import Papa from "papaparse";

const TABLE = `
  DROP TABLE IF EXISTS orders;
  CREATE TABLE orders (
    order_id TEXT, date TEXT, region TEXT, channel TEXT, product TEXT,
    units REAL, unit_price REAL, discount REAL
  )`;

const REVENUE = `
  SELECT substr(date, 1, ?), channel, total(units * unit_price * (1 - discount))
  FROM orders WHERE region = ? GROUP BY 1, 2`;

/** The sample's rows in a typed table, and one query of them that is written by hand. */
export class Orders extends DurableObject {
  override async fetch(request: Request): Promise<Response> {
    const { sql } = this.ctx.storage;
    if (request.method === "GET") {
      const { region, bucket } = Object.fromEntries(new URL(request.url).searchParams);
      const digits = bucket === "day" ? 10 : 7;
      return Response.json(region ? [...sql.exec(REVENUE, digits, region).raw()] : []);
    }
    const file = (await request.formData()).get("file");
    const [, ...rows] = Papa.parse<string[]>(await file.text()).data;
    sql.exec(TABLE);
    for (const row of rows) sql.exec("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...row);
    return Response.json({ tables: [{ rows: rows.length }] });
  }
}

export default {
  fetch: (request: Request, env: { ORDERS: DurableObjectNamespace }) =>
    env.ORDERS.getByName("orders").fetch(request),
};
