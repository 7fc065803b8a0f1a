import type { TurnHost } from "../host.ts";
import { renderComponent } from "../tools/render-component.ts";
import { showWidget } from "../tools/show-widget.ts";

export const BLOCK_TOOL = renderComponent.definition.name;

export const REMINDER = `<app_note>The user has seen nothing: only blocks are shown here. Answer now by calling ${BLOCK_TOOL}.</app_note>`;

/** Whether the user is shown blocks and nothing else, not even prose. */
export function showsOnlyBlocks({ mode, blocks }: TurnHost): boolean {
  return mode === "components" || blocks.target !== undefined;
}

/** Whether the turn may not end yet. An invalid block is an answer of sorts, but replaces nothing. */
export function owesBlock(host: TurnHost): boolean {
  const { ready, invalid, target } = host.blocks;
  return showsOnlyBlocks(host) && ready === 0 && (invalid === 0 || target !== undefined);
}

/** A forced block would keep the model from first looking at the data or the web. */
export async function mustShowBlockNow(host: TurnHost): Promise<boolean> {
  if (!owesBlock(host) || host.blocks.invalid > 0) return false;
  const last = host.transcript.items.at(-1);
  if (last?.type === "user" && last.text === REMINDER) return true;
  return !host.web && !(await host.files.all()).some(({ kind }) => kind === "tables");
}

/** An action is over once its block is replaced, with no need to hear from the model again. */
export function hasServedAction({ blocks }: TurnHost): boolean {
  return blocks.target !== undefined && blocks.ready > 0;
}

/** The policy has changed to one that the pinned tools cannot serve, so the transcript must restart. */
export function hasPinnedWrongTools(host: TurnHost): boolean {
  if (host.web !== Boolean(host.transcript.prompt.web)) return true;
  const lacks = (tool: string) => !host.transcript.prompt.tools.some(({ name }) => name === tool);
  if (host.mode === "widgets") return lacks(showWidget.definition.name);
  return showsOnlyBlocks(host) && lacks(BLOCK_TOOL);
}
