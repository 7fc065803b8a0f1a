import type { Sheet } from "../sheet.ts";
import type { ViewerState } from "./viewer-state.ts";

/** A link's totals and shared keys. They name no viewer, and hold nobody's own storage. */
export function resultsOf(state: ViewerState): Sheet {
  return { columns: ["type", "name", "value", "count"], pages: pagesOf(state) };
}

function* pagesOf(state: ViewerState): Generator<object[]> {
  yield [];
  for (const [name, ranking] of [...state.counts]) {
    yield ranking
      .top()
      .map(({ answer, votes }) => ({ type: "tally", name, value: answer, count: votes }));
  }
  for (const [name, stored] of state.storage.shared()) {
    const value = typeof stored === "string" ? stored : JSON.stringify(stored);
    yield [{ type: "shared", name, value }];
  }
}
