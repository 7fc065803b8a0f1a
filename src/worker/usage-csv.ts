import { stringify } from "csv-stringify/sync";
import type { Remote } from "../durable/addresses.ts";
import type { Range, UsageRow } from "../durable/ledger/usage-book.ts";
import type { TenantObject } from "../durable/tenant/object.ts";
import { Figures } from "../protocol/spending.ts";

const ROWS_PER_PAGE = 2000;

const COUNTS = Figures.omit({ costMicros: true, estimatedMicros: true }).keyof().options;
const columns = ["day", "user", "costUsd", "estimatedUsd", ...COUNTS];

/** Goes a page at a time, so that a large tenant's year is never in memory. */
export function usageCsv(tenant: Remote<TenantObject>, range: Range): ReadableStream {
  let last: UsageRow | undefined;
  return new ReadableStream({
    async pull(stream) {
      const rows = await tenant.usageRows(last, range, ROWS_PER_PAGE);
      // A spreadsheet runs a cell that starts with `=`, and needs the BOM to know UTF-8.
      const options = { columns, header: !last, bom: !last, escape_formulas: true };
      stream.enqueue(Buffer.from(stringify(rows.map(inDollars), options)));
      last = rows[ROWS_PER_PAGE - 1];
      if (!last) stream.close();
    },
  });
}

function inDollars(row: UsageRow) {
  const dollars = (micros: number): string => (micros / 1_000_000).toFixed(6);
  return { ...row, costUsd: dollars(row.costMicros), estimatedUsd: dollars(row.estimatedMicros) };
}
