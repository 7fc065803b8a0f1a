import { useComputed } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { useChat } from "../context.ts";
import type { Card } from "./arrange.ts";
import { type Subject, subjectOf } from "./subject.ts";

/** The newest card of a widget follows its current version, and lets the reader step through all. */
export function useSubject(card: Card, running: boolean) {
  const chat = useChat();
  const summary = useComputed(() => {
    const [widget] =
      [...chat.standings.value].find(([, { newest }]) => newest.key === card.key) ?? [];
    return chat.state.value.conversation?.widgets.find(({ id }) => id === widget);
  }).value;
  const [picked, setPicked] = useState<{ version: number; of: number | undefined }>();
  const pick = (version: number) => setPicked({ version, of: summary?.versions });

  const subject = useRef<Subject | undefined>(undefined);
  // Once a later card has taken over, this one keeps what it shows until it folds.
  if (running || summary || subject.current?.type !== "version") {
    const stillPicked = picked?.of === summary?.versions ? picked?.version : undefined;
    subject.current = subjectOf(card, { running, summary, picked: stillPicked });
  }
  return { subject: subject.current, summary, pick };
}
