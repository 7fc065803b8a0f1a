import {
  FRAME_PERMISSIONS,
  RUNTIME_MESSAGES,
  type RuntimeMessage,
  readMessage,
  type WrapperMessage,
} from "../../protocol/bridge.ts";
import { LIMITS } from "../../protocol/limits.ts";

/** One for the runtime's page, and one for `document.close()`. */
const EXPECTED_LOADS = 2;

export interface InnerFrame {
  element: HTMLIFrameElement;
  send(message: WrapperMessage): void;
  remove(): void;
}

/** The frame that widget code runs in. It is known by its port, and all that it says is checked. */
export function openInnerFrame(listener: {
  onMessage(message: RuntimeMessage): void;
  onFlood(): void;
}): InnerFrame {
  // What is sent before the frame has loaded waits in the port.
  const { port1: port, port2 } = new MessageChannel();
  const element = Object.assign(document.createElement("iframe"), FRAME_PERMISSIONS, {
    title: "Widget",
    srcdoc: `<script>${document.getElementById("runtime")?.textContent}</script>`,
  });
  element.style.cssText = "position:fixed;inset:0;width:100%;height:100%;border:0";

  let loads = 0;
  element.onload = () => {
    loads++;
    if (loads === 1) element.contentWindow?.postMessage(null, "*", [port2]);
    if (loads > EXPECTED_LOADS) listener.onMessage({ type: "leaving" });
  };

  let second = 0;
  let messages = 0;
  port.onmessage = ({ data, timeStamp }) => {
    const now = Math.floor(timeStamp / 1000);
    messages = now === second ? messages + 1 : 1;
    second = now;
    if (messages > LIMITS.frameMessagesPerSecond) return listener.onFlood();
    const message = readMessage(RUNTIME_MESSAGES, data);
    if (message) listener.onMessage(message);
  };

  (document.getElementById("stage") ?? document.body).append(element);
  return {
    element,
    send: (message) => port.postMessage(message),
    remove() {
      port.onmessage = null;
      port.close();
      element.remove();
    },
  };
}
