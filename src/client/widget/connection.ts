import {
  FRAME_MESSAGES,
  FRAME_PERMISSIONS,
  type FrameMessage,
  type HostMessage,
  readMessage,
  WRAPPER_READY,
  WRAPPER_REFUSED,
} from "../../protocol/bridge.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { guardFocus } from "./focus.ts";

const PING_MS = 1000;
/** A wrapper greets its host before it has loaded. A browser's error page never does. */
const PINGS_TO_GREET = 3;
const PINGS_TO_LOAD = 30;
/** A browser ends a frozen process soon after its last frame has gone, unless a new one joins it. */
const PROCESS_EXIT_MS = 1500;

let frozenProcessGone: Promise<unknown> = Promise.resolve();

export interface Connection {
  iframe: HTMLIFrameElement;
  /** Dropped until the wrapper is ready. */
  send(message: HostMessage): void;
  close(): void;
}

interface Listener {
  /** Also after the browser has reloaded the frame, as it does when the frame is moved. */
  onReady(): void;
  onMessage(message: FrameMessage): void;
  onFailure(reason: "unavailable" | "frozen" | "focus"): void;
}

/** One wrapper's frame, its port and its watchdog. */
export function connect(container: Element, url: string, listener: Listener): Connection {
  const iframe = Object.assign(document.createElement("iframe"), FRAME_PERMISSIONS, {
    referrerPolicy: "no-referrer",
  });
  // Unseen until the wrapper greets us, since an error page may come instead.
  iframe.style.cssText = "display:block;width:100%;border:0;opacity:0";
  const closing = new AbortController();
  let port: MessagePort | undefined;
  let unanswered = 0;

  const send = (message: HostMessage) => port?.postMessage(message);
  const focus = guardFocus(iframe, closing.signal, {
    askWrapper: () => send({ type: "focused" }),
    onThief: () => listener.onFailure("focus"),
  });

  function receive({ data }: MessageEvent): void {
    unanswered = 0;
    const message = readMessage(FRAME_MESSAGES, data);
    if (message?.type === "engagement") focus.settle(message.engaged);
    else if (message) listener.onMessage(message);
  }

  // This listens before the frame exists, so its greeting cannot be missed.
  function greet({ source, data, ports: [offered] }: MessageEvent): void {
    if (!source || source !== iframe.contentWindow) return;
    if (data === WRAPPER_REFUSED) listener.onFailure("unavailable");
    if (data !== WRAPPER_READY || !offered) return;
    port?.close();
    port = offered;
    port.onmessage = receive;
    unanswered = 0;
    iframe.style.opacity = "";
    listener.onReady();
  }
  addEventListener("message", greet, closing);
  iframe.onload = () => {
    if (!port) unanswered = PINGS_TO_LOAD - PINGS_TO_GREET;
  };

  // An endless loop freezes the wrapper too. Pings are counted rather than time, so that a tab
  // which has slept blames no widget.
  const watchdog = setInterval(() => {
    if (!iframe.isConnected) return;
    const patience = port ? LIMITS.frameSilenceMs / PING_MS : PINGS_TO_LOAD;
    if (++unanswered > patience) listener.onFailure(port ? "frozen" : "unavailable");
    else send({ type: "ping" });
  }, PING_MS);

  frozenProcessGone.then(() => {
    if (closing.signal.aborted) return;
    iframe.src = url;
    container.append(iframe);
  });

  return {
    iframe,
    send,
    close() {
      if (unanswered > 1) {
        frozenProcessGone = new Promise((gone) => setTimeout(gone, PROCESS_EXIT_MS));
      }
      clearInterval(watchdog);
      closing.abort();
      if (port) port.onmessage = null;
      port?.close();
      iframe.remove();
    },
  };
}
