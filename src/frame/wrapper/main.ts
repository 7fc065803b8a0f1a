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

/** Opened in a tab of its own, a widget runs with nobody to keep its state or take its prompts. */
function standAlone(served: ServedWidget): void {
  const receive = createStage(served, (message) => {
    if (!("id" in message)) return;
    receive({ type: "reply", id: message.id, error: "The widget is open outside its chat." });
  });
  const scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  receive({ type: "start", view: { theme: { scheme }, fill: true }, stored: true });
}

addEventListener("DOMContentLoaded", () => {
  const served: ServedWidget = JSON.parse(document.getElementById("widget")?.textContent ?? "");
  if (parent === window) standAlone(served);
  else joinParent(served);
});
