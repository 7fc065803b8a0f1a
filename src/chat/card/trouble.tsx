import { useChat } from "../context.ts";
import { Notice } from "../controls/notice.tsx";
import { type Card, readyCalls } from "./arrange.ts";
import type { Subject } from "./subject.ts";

/** What has gone wrong in a card's frame since it was given its subject. */
export type Fault =
  | { type: "errors"; errors: string[] }
  | { type: "stopped"; reason: string }
  | { type: "refused"; reason: string };

interface Props {
  card: Card;
  subject: Subject | undefined;
  fault: Fault | undefined;
  running: boolean;
  /** The model edits the current version, so only that one can be fixed. */
  fixable: boolean;
  onReload(): void;
}

/** The one thing that most needs saying about a card, if anything does. */
export function Trouble({ card, subject, fault, running, fixable, onReload }: Props) {
  const chat = useChat();
  const fix = (errors: string[]) => {
    const { widget } = card;
    if (!widget || !fixable) return null;
    return (
      <button type="button" class="button" onClick={() => chat.send({ widget, errors })}>
        Fix this
      </button>
    );
  };

  if (fault?.type === "refused") return <Notice tone="danger" text={fault.reason} />;
  if (fault?.type === "stopped") {
    return (
      <Notice text={fault.reason}>
        <button type="button" class="button" onClick={onReload}>
          Reload widget
        </button>
        {subject?.type === "version" && !running && fix([fault.reason])}
      </Notice>
    );
  }
  if (card.calls.at(-1)?.status === "failed") {
    const what = subject?.type === "version" ? "A change to this widget" : "This widget";
    return <Notice text={`${what} was cut off before it was finished.`} />;
  }
  if (subject?.type !== "version") return null;

  const newest = readyCalls(card).at(-1);
  // The model has been told, and is mending it.
  if (running && newest?.broken) return null;
  if (fault || subject.call?.broken) {
    const errors = fault?.errors ?? [];
    return (
      <Notice text={<span title={errors.join("\n")}>This widget ran into an error.</span>}>
        {fix(errors)}
      </Notice>
    );
  }
  if (newest?.broken && subject.call) {
    return (
      <Notice text="The latest change has errors, so this is an earlier version.">{fix([])}</Notice>
    );
  }
  return null;
}
