import * as z from "zod";
import type { WidgetSummary } from "../../protocol/conversation.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/text.ts";
import type { WidgetShelf } from "../host.ts";
import { ToolError } from "../tool.ts";

/** Any title will do: a formality is not worth another model call. */
export const Title = z.string().overwrite((title) => clip(title.trim(), LIMITS.titleChars));

export function widgetTitled(title: string, widgets: WidgetShelf): WidgetSummary {
  const widget = widgets.find(title);
  if (widget) return widget;
  const titles = widgets.all().map((known) => JSON.stringify(known.title));
  throw new ToolError(
    `No widget has the title ${JSON.stringify(title)}. ` +
      (titles.length > 0 ? `The titles are ${titles.join(", ")}.` : "There are no widgets yet."),
  );
}
