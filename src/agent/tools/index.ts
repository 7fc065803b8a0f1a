import type { Mode } from "../../protocol/blocks.ts";
import type { Tool } from "../tool.ts";
import { editWidget } from "./edit-widget.ts";
import { loadGuidelines } from "./load-guidelines.ts";
import { queryData } from "./query-data.ts";
import { readWidget } from "./read-widget.ts";
import { renderComponent } from "./render-component.ts";
import { showWidget } from "./show-widget.ts";

const WIDGET_TOOLS = [showWidget, editWidget, readWidget, loadGuidelines, queryData];

export const TOOLS: Record<Mode, readonly Tool[]> = {
  widgets: WIDGET_TOOLS,
  components: [renderComponent, queryData],
  both: [...WIDGET_TOOLS, renderComponent],
};
