// The wrapper as the widget origin serves it: its host is the page that frames it.
import { type HostMessage, type ServedWidget, WRAPPER_READY } from "../../protocol/bridge.ts";
import { createStage } from "./stage.ts";

function joinParent(served: ServedWidget): void {
  const { port1: port, port2 } = new MessageChannel();
  const receive = createStage(served, (message) => port.postMessage(message));
  port.onmessage = ({ data }: MessageEvent<HostMessage>) => receive(data);
  // The response's frame-ancestors has already settled who the parent may be.
  parent.postMessage(WRAPPER_READY, "*", [port2]);
}

addEventListener("DOMContentLoaded", () => {
  joinParent(JSON.parse(document.getElementById("widget")?.textContent ?? ""));
});
