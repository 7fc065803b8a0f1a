import type { ComponentChildren } from "preact";
import { type Connection, VitrineElement } from "./element.tsx";
import { LoneWidget } from "./lone-widget.tsx";
import type { VitrineWidgetElement } from "./types.ts";

/** `<vitrine-widget>`: one of the user's widgets, with its storage, and no chat around it. */
export class VitrineWidget extends VitrineElement implements VitrineWidgetElement {
  static override observedAttributes = [...VitrineElement.observedAttributes, "widget", "version"];

  constructor() {
    super("");
  }

  protected draw(connection: Connection): ComponentChildren {
    const conversation = this.attribute("conversation");
    const widget = this.attribute("widget");
    const version = Number(this.attribute("version")) || undefined;
    if (!conversation || !widget) return null;
    const subject = { conversation, widget, version };
    return <LoneWidget key={JSON.stringify(subject)} {...connection} {...subject} />;
  }
}
