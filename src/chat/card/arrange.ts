import type { Part, Turn, WidgetPart } from "../../protocol/conversation.ts";

export type ReadyCall = Extract<WidgetPart, { status: "ready" }>;

/** All of one turn's calls on one widget. It stands where the first of them was made. */
export interface Card {
  type: "card";
  /** The first call's id. */
  key: string;
  turn: number;
  /** Unknown until a call has succeeded, or says which widget it edits. */
  widget?: string;
  title?: string;
  calls: WidgetPart[];
}

type Item = Card | Exclude<Part, WidgetPart>;

const arranged = new WeakMap<Turn, Item[]>();

/** A turn's parts as the reader sees them. */
export function arrange(turn: Turn): Item[] {
  const known = arranged.get(turn);
  if (known) return known;
  const items: Item[] = [];
  for (const part of turn.parts) {
    if (part.type !== "widget") {
      items.push(part);
      continue;
    }
    const widget = widgetOf(part);
    const card = items.find((item): item is Card => {
      if (item.type !== "card") return false;
      if (widget && item.widget) return item.widget === widget;
      return part.title !== undefined && item.title === part.title;
    });
    if (card) {
      card.calls.push(part);
      card.widget ??= widget;
    } else {
      const { id: key, title } = part;
      items.push({ type: "card", key, turn: turn.id, widget, title, calls: [part] });
    }
  }
  arranged.set(turn, items);
  return items;
}

function widgetOf(call: WidgetPart): string | undefined {
  if (call.status === "ready") return call.widget;
  return call.status === "streaming" ? call.edits : undefined;
}

export function readyCalls(card: Card): ReadyCall[] {
  return card.calls.filter((call) => call.status === "ready");
}

/** No browser has said yet how this call rendered. */
export function isUnreported(call: ReadyCall): boolean {
  return call.height === undefined && !call.broken;
}

/** Where a widget stands, among the cards that hold its versions. */
export interface Standing {
  /** The last card with a version. It offers them all. */
  newest: Card;
  /** The last card with a version that rendered well. Cards before it fold. */
  working?: Card;
}

export function standingsOf(turns: Turn[]): Map<string, Standing> {
  const standings = new Map<string, Standing>();
  for (const turn of turns) {
    const works = (call: ReadyCall) =>
      !call.broken && !(turn.status === "running" && isUnreported(call));
    for (const card of arrange(turn)) {
      if (card.type !== "card" || !card.widget) continue;
      const calls = readyCalls(card);
      if (calls.length === 0) continue;
      const working = calls.some(works) ? card : standings.get(card.widget)?.working;
      standings.set(card.widget, { newest: card, working });
    }
  }
  return standings;
}
