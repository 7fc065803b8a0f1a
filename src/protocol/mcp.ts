// What the MCP server and its view both know.
import type { Brand } from "./tenant-settings.ts";

/** The `structuredContent` of a call that made a version. */
export interface ShownWidget {
  id: string;
  title: string;
  version: number;
}

/** What the view's page is served with. */
export interface ServedView {
  /** Where libraries come from. */
  origin: string;
  cdn: boolean;
  brand?: Brand;
}

export const READ_TOOL = "read_widget";
export const STORAGE_TOOL = "widget_storage";
