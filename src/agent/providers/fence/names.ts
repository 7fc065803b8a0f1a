/** These only show something, so the model writes on after them and hears only of a failure. */
export const INLINE_TOOLS = ["show_widget", "edit_widget", "render_component"];

/** A call as the model wrote it, which is kept beside the call to be sent back. */
export interface Fenced {
  fence: string;
}

export const fenceNameOf = (tool: string): string => tool.replaceAll("_", "-");

export const toolNameOf = (fence: string): string => fence.toLowerCase().replaceAll("-", "_");
