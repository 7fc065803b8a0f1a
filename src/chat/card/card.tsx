import { useComputed } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useChat } from "../context.ts";
import { Icon } from "../controls/icon.tsx";
import { type Card, isUnreported } from "./arrange.ts";
import { useNearby } from "./nearby.tsx";
import { OpenCard } from "./open-card.tsx";

/** A card is open until a later one holds a version of its widget that works. Then it folds. */
export function WidgetCard({ card, running }: { card: Card; running: boolean }) {
  const chat = useChat();
  const slot = useRef<HTMLDivElement>(null);
  const latest = useRef(card);
  latest.current = card;
  // Wherever the reader is, the server is waiting to hear how these render.
  const live =
    running &&
    card.calls.some(
      (call) => call.status === "streaming" || (call.status === "ready" && isUnreported(call)),
    );
  const near = useNearby(slot, live) || live;

  const successor = useComputed(() => {
    const standings = chat.standings.value;
    const { widget = "", turn } = latest.current;
    const working = standings.get(widget)?.working;
    return working && working.turn > turn ? working.key : undefined;
  }).value;

  const [folded, setFolded] = useState(successor !== undefined);
  useLayoutEffect(() => {
    const element = slot.current;
    if (!successor || !element) return setFolded(false);
    if (chat.expansion.peek()?.card === card.key) {
      chat.expansion.value = { card: successor, mode: "panel" };
    }
    if (folded) return;
    // A reader who has scrolled back to this card keeps it until they move on.
    const observer = new IntersectionObserver((entries) => {
      if (chat.following.peek() || !entries.at(-1)?.isIntersecting) setFolded(true);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [successor, folded]);

  const showSuccessor = () => {
    const cards = slot.current?.closest(".turns")?.querySelectorAll<HTMLElement>(".card-slot");
    const target = [...(cards ?? [])].find(({ dataset }) => dataset.card === successor);
    target?.scrollIntoView({ block: "start" });
    target?.focus({ preventScroll: true });
  };

  return (
    <div ref={slot} class="card-slot" data-card={card.key} tabIndex={-1}>
      {folded ? (
        <button type="button" class="card" data-state="folded" onClick={showSuccessor}>
          <bdi class="card-title">{card.title}</bdi>
          <span>Updated below</span>
          <Icon name="down" />
        </button>
      ) : (
        <OpenCard card={card} running={running} near={near} />
      )}
    </div>
  );
}
