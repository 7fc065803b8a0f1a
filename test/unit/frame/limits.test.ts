// The frame's guards, with a fake clock and frames that are only their ports.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { mountWidget } from "../../../src/client/widget/mount.ts";
import { Version } from "../../../src/frame/wrapper/version.ts";
import { WRAPPER_READY, WRAPPER_REFUSED } from "../../../src/protocol/bridge.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";

const page = {};

beforeEach(() => {
  const window = new EventTarget();
  const newFrame = () => ({ style: {}, contentWindow: {}, isConnected: true, remove() {} });
  Object.assign(page, { window, frames: [], append: (frame) => page.frames.push(frame) });
  vi.useFakeTimers();
  vi.stubGlobal("addEventListener", window.addEventListener.bind(window));
  vi.stubGlobal("document", { createElement: newFrame, getElementById: () => page });
  vi.stubGlobal("navigator", { userActivation: { isActive: false } });
  vi.stubGlobal(
    "MessageChannel",
    class {
      port1 = newPort();
    },
  );
});
afterEach(() => {
  vi.runOnlyPendingTimers();
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

function newPort() {
  page.port = { postMessage() {}, close() {} };
  return page.port;
}

function say(data, times = 1, timeStamp = 0) {
  for (let n = 0; n < times; n++) page.port.onmessage?.({ data, timeStamp });
}

/** For each limit of the wrapper: what a widget does too often, and why it is then stopped. */
const EXCESSES = {
  frameMessagesPerSecond: [{ type: "height", height: 1 }, "flood"],
  libraryFilesPerWidget: [{ type: "library", id: 1, file: "d3/global.js" }, "flood"],
  frameRemounts: [{ type: "leaving" }, "navigation"],
};

function runVersion() {
  const send = vi.fn();
  new Version({ served: {}, send, library: async () => undefined }, "<p>");
  return send.mock.calls;
}

test.each(Object.keys(EXCESSES))(
  "a widget may go up to %s, and is stopped once past it",
  (name) => {
    const [message, reason] = EXCESSES[name];
    const sent = runVersion();
    say(message, LIMITS[name]);
    expect(sent).toEqual([]);
    say(message);
    expect(sent).toEqual([[{ type: "stalled", reason }]]);
    say(message, LIMITS[name] * 20);
    expect(sent).toHaveLength(1);
  },
);

test("a widget's messages are counted afresh each second", () => {
  const sent = runVersion();
  for (const second of [0, 1, 2]) say(null, LIMITS.frameMessagesPerSecond, second * 1000);
  expect(sent).toEqual([]);
});

async function greet(data) {
  await vi.advanceTimersByTimeAsync(0);
  const source = page.frames.at(-1).contentWindow;
  page.window.dispatchEvent(
    Object.assign(new Event("message"), { data, source, ports: [newPort()] }),
  );
  await vi.advanceTimersByTimeAsync(0);
}

function mount() {
  const host = { onStall: vi.fn(), onHeight: vi.fn(), renewUrl: vi.fn(async () => "renewed") };
  return { host, widget: mountWidget(page, { url: "first", theme: {}, host }) };
}

test("a frame that is silent past its time is frozen, and any word starts the time again", async () => {
  const { host } = mount();
  await greet(WRAPPER_READY);
  for (let n = 0; n < 10; n++) {
    say(null);
    await vi.advanceTimersByTimeAsync(LIMITS.frameSilenceMs);
  }
  expect(host.onStall).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1000);
  expect(host.onStall.mock.calls).toMatchObject([[{ reason: "frozen" }]]);
});

test("pictures that a frame never draws are waited for as long as its silence is", async () => {
  const ended = vi.fn();
  mount().widget.pictures().then(ended);
  await vi.advanceTimersByTimeAsync(LIMITS.frameSilenceMs - 1);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(ended).toHaveBeenCalledWith("");
});

test("a URL that keeps being refused is renewed only so often", async () => {
  const { host } = mount();
  for (let n = 0; n < LIMITS.frameRemounts; n++) await greet(WRAPPER_REFUSED);
  expect(host.onStall).not.toHaveBeenCalled();
  for (let n = 0; n < 20; n++) await greet(WRAPPER_REFUSED);
  expect(host.onStall.mock.calls).toMatchObject([[{ reason: "unavailable" }]]);
  expect(host.renewUrl).toHaveBeenCalledTimes(LIMITS.frameRemounts);
});

test("a frame gets any height up to the limit, and no more", async () => {
  const { host } = mount();
  await greet(WRAPPER_READY);
  const most = LIMITS.widgetMaxHeight;
  for (const height of [most - 1, most + 1, most * 20]) say({ type: "height", height });
  expect(host.onHeight.mock.calls.flat()).toEqual([most - 1, most, most]);
});
