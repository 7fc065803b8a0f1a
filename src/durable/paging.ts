import { LIMITS } from "../protocol/limits.ts";

/** A full page may have another after it, which begins at the cursor of its last row. */
export function cursorAfter<Row>(rows: Row[], cursorOf: (row: Row) => string): string | undefined {
  const last = rows[LIMITS.rowsPerPage - 1];
  return last && cursorOf(last);
}
