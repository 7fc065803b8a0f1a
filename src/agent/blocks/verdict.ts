import * as z from "zod";
import { REGISTRY } from "../../components/registry.ts";
import type { BlockPart } from "../../protocol/blocks.ts";
import type { BlockShelf } from "../host.ts";
import { aim, type Place } from "./placement.ts";

export type Verdict = Pick<BlockPart, "component" | "props" | "action" | "query"> &
  ({ status: "ready"; reasons?: undefined } | { status: "invalid"; reasons: string });

/** Checks a whole block strictly. Nothing of an invalid one is kept but its component's name. */
export function judge(
  block: { component?: unknown; props?: unknown },
  place: Place,
  shelf: BlockShelf,
): Verdict {
  const entry = typeof block.component === "string" ? REGISTRY.get(block.component) : undefined;
  if (!entry) return invalid("unknown", `The components are: ${[...REGISTRY.keys()].join(", ")}.`);

  const { data: props, error } = entry.props.safeParse(block.props);
  if (error) return invalid(entry.name, z.prettifyError(error));

  const action = entry.action && aim(entry.action(props), place);
  if (action?.target !== undefined && !shelf.turnWith(action.target)) {
    return invalid(entry.name, `There is no block ${JSON.stringify(action.target)} to target.`);
  }
  return { status: "ready", component: entry.name, props, action };
}

export function invalid(name: unknown, reasons: string): Verdict {
  const component = REGISTRY.get(String(name))?.name ?? "unknown";
  return { status: "invalid", component, props: {}, reasons };
}
