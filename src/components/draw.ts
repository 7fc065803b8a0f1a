import views from "../../dist/component-views.js";
import type { Markup } from "../kit/html.ts";
import type { BlockPart } from "../protocol/blocks.ts";
import { view as callout } from "./catalog/callout.ts";
import type { Surface } from "./component.ts";

/** A block as markup, the same in a browser and on the server. Style it with blocks.css. */
export function drawBlock(block: BlockPart, surface: Surface): Markup {
  const view = views.get(block.component);
  if (view && block.status !== "invalid") return view(block.props, surface);
  const title = "This part could not be shown";
  return callout({ tone: "warning", title, text: excuseFor(block) });
}

function excuseFor({ status, unfinished, query }: BlockPart): string {
  if (status !== "invalid") return "It uses a component that this page does not have.";
  if (query) return "Its file was removed, or now gives more than it can show.";
  return unfinished
    ? "It was cut off before it was complete."
    : "Its data did not pass our checks.";
}
