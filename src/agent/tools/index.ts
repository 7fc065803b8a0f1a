import type { Mode } from "../../protocol/blocks.ts";
import type { Tool } from "../tool.ts";
import { editWidget } from "./edit-widget.ts";
import { loadGuidelines } from "./load-guidelines.ts";
import { readWidget } from "./read-widget.ts";
import { renderComponent } from "./render-component.ts";
import { showWidget } from "./show-widget.ts";

const WIDGET_TOOLS = [showWidget, editWidget, readWidget, loadGuidelines];

export const TOOLS: Record<Mode, readonly Tool[]> = {
  widgets: WIDGET_TOOLS,
  components: [renderComponent],
  both: [...WIDGET_TOOLS, renderComponent],
};
