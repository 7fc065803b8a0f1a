import type { Sheet } from "../sheet.ts";
import type { ViewerState } from "./viewer-state.ts";

/** A link's totals and shared keys. They name no viewer, and hold nobody's own storage. */
export function resultsOf(state: ViewerState): Sheet {
  return { columns: ["type", "name", "value", "count"], pages: pagesOf(state) };
}

function* pagesOf(state: ViewerState): Generator<object[]> {
  yield [];
  for (const [name, totals] of [...state.counts]) {
    // Ties go by name, or their order would change with a restart.
    const ranked = [...totals].sort(([x, a], [y, b]) => b - a || (x < y ? -1 : 1));
    yield ranked.map(([value, count]) => ({ type: "tally", name, value, count }));
  }
  for (const [name, stored] of state.storage.shared()) {
    const value = typeof stored === "string" ? stored : JSON.stringify(stored);
    yield [{ type: "shared", name, value }];
  }
}
