import { renderComponent } from "../../scripts/scripted-model/reply.ts";

export const heading = (text, replaces?) => renderComponent("heading", { text }, replaces);

export const bars = (labels, values, replaces?) =>
  renderComponent("bar_chart", { labels, values }, replaces);

export const button = (label, target?) =>
  renderComponent("action_button", { label, request: `Do ${label}`, target });

/** A turn's blocks in brief, as `component:status`. */
export const blocksIn = (turn) => turn.parts.map((part) => `${part.component}:${part.status}`);
