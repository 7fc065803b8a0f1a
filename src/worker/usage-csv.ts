import type { Remote } from "../durable/addresses.ts";
import type { Range, UsageRow } from "../durable/ledger/usage-book.ts";
import type { Sheet } from "../durable/sheet.ts";
import type { TenantObject } from "../durable/tenant/object.ts";
import { Figures } from "../protocol/spending.ts";

const ROWS_PER_PAGE = 2000;

const COUNTS = Figures.omit({ costMicros: true, estimatedMicros: true }).keyof().options;
const columns = ["day", "user", "costUsd", "estimatedUsd", ...COUNTS];

/** Goes a page at a time, so that a large tenant's year is never in memory. */
export function usageCsv(tenant: Remote<TenantObject>, range: Range): Sheet {
  return { columns, pages: pagesOf(tenant, range) };
}

async function* pagesOf(tenant: Remote<TenantObject>, range: Range): Sheet["pages"] {
  let last: UsageRow | undefined;
  do {
    const rows: UsageRow[] = await tenant.usageRows(last, range, ROWS_PER_PAGE);
    yield rows.map(inDollars);
    last = rows[ROWS_PER_PAGE - 1];
  } while (last);
}

function inDollars(row: UsageRow) {
  const dollars = (micros: number): string => (micros / 1_000_000).toFixed(6);
  return { ...row, costUsd: dollars(row.costMicros), estimatedUsd: dollars(row.estimatedMicros) };
}
