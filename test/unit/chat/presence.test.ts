import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { watchWhilePresent } from "../../../src/chat/watch-while-present.ts";
import { onCheckDue } from "../../../src/client/links/presence.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";

let page: EventTarget;

beforeEach(() => {
  page = Object.assign(new EventTarget(), { hidden: false });
  vi.useFakeTimers();
  vi.stubGlobal("document", page);
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test("a chat listens for the whole idle time after the last input, and no longer", () => {
  const setWatching = vi.fn();
  watchWhilePresent({ setWatching, subscribe: () => () => {} });
  vi.advanceTimersByTime(LIMITS.idleReaderMs - 1);
  page.dispatchEvent(new Event("keydown"));
  vi.advanceTimersByTime(LIMITS.idleReaderMs - 1);
  expect(setWatching).not.toHaveBeenCalledWith(false);
  vi.advanceTimersByTime(1);
  expect(setWatching).toHaveBeenLastCalledWith(false);
});

test("a link's page asks once in each interval, and not while it is hidden", () => {
  const check = vi.fn();
  onCheckDue(new AbortController().signal, check);
  vi.advanceTimersByTime(LIMITS.linkCheckMs - 1);
  expect(check).not.toHaveBeenCalled();
  vi.advanceTimersByTime(1 + 99 * LIMITS.linkCheckMs);
  expect(check).toHaveBeenCalledTimes(100);

  page.hidden = true;
  vi.advanceTimersByTime(100 * LIMITS.linkCheckMs);
  expect(check).toHaveBeenCalledTimes(100);
});
