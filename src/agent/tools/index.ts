import type { Tool } from "../tool.ts";
import { editWidget } from "./edit-widget.ts";
import { loadGuidelines } from "./load-guidelines.ts";
import { readWidget } from "./read-widget.ts";
import { showWidget } from "./show-widget.ts";

export const TOOLS: readonly Tool[] = [showWidget, editWidget, readWidget, loadGuidelines];
