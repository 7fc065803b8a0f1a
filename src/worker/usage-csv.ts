import { stringify } from "csv-stringify/sync";
import type { Remote } from "../durable/addresses.ts";
import type { Range, UsageRow } from "../durable/ledger/usage-book.ts";
import type { TenantObject } from "../durable/tenant/object.ts";
import { Figures } from "../protocol/spending.ts";

const ROWS_PER_PAGE = 2000;

const COUNTS = Figures.omit({ costMicros: true, estimatedMicros: true }).keyof().options;
const columns = ["day", "user", "costUsd", "estimatedUsd", ...COUNTS];

/** One row for each day and user, a page at a time, so that a large tenant's year is never in memory. */
export async function* usageCsv(tenant: Remote<TenantObject>, range: Range): AsyncGenerator<Buffer> {
  let last: UsageRow | undefined;
  do {
    const rows = await tenant.usageRows(last, range, ROWS_PER_PAGE);
    const records = rows.map((row) => ({
      ...row,
      costUsd: dollars(row.costMicros),
      estimatedUsd: dollars(row.estimatedMicros),
    }));
    // A spreadsheet runs a cell that starts with `=`, and needs the BOM to know UTF-8.
    const options = { columns, header: !last, bom: !last, escape_formulas: true };
    yield Buffer.from(stringify(records, options));
    last = rows[ROWS_PER_PAGE - 1];
  } while (last);
}

function dollars(micros: number): string {
  return (micros / 1_000_000).toFixed(6);
}
