// Importing this defines the elements. A deployment serves it as /embed.js.
import { VitrineChat } from "./chat-element.tsx";
import type { VitrineEvents } from "./events.ts";
import type { VitrineChatElement, VitrineProps, VitrineWidgetElement } from "./types.ts";
import { VitrineWidget } from "./widget-element.tsx";

export type { VitrineChatElement, VitrineEvents, VitrineProps, VitrineWidgetElement };

declare global {
  interface HTMLElementTagNameMap {
    "vitrine-chat": VitrineChatElement;
    "vitrine-widget": VitrineWidgetElement;
  }
  interface GlobalEventHandlersEventMap extends VitrineEvents {}
}

// There is no registry on a server, and a page may load the script twice.
if (globalThis.customElements && !customElements.get("vitrine-chat")) {
  customElements.define("vitrine-chat", VitrineChat);
  customElements.define("vitrine-widget", VitrineWidget);
}
