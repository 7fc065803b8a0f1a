import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { WidgetSummary } from "../../protocol/conversation.ts";
import { IconButton } from "../controls/icon-button.tsx";

const MESSAGE_SECONDS = 3;

/** The loading messages in turn, resting on the last, and the time that building has taken. */
export function Progress({ messages }: { messages: string[] }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  const index = Math.min(Math.floor(seconds / MESSAGE_SECONDS), messages.length - 1);
  return (
    <div class="card-progress">
      <span role="status">{messages[index]}</span>
      <span role="timer">{seconds}s</span>
    </div>
  );
}

interface VersionsProps {
  widget: WidgetSummary;
  shown: number;
  onPick(version: number): void;
  onRestore(): void;
}

export function Versions({ widget, shown, onPick, onRestore }: VersionsProps) {
  // `aria-disabled`, since a button that is disabled under the keyboard loses the focus.
  const step = (version: number) =>
    version >= 1 && version <= widget.versions
      ? { onClick: () => onPick(version) }
      : { "aria-disabled": true };
  return (
    <div class="card-versions">
      {shown !== widget.version && (
        <button type="button" class="text-button" onClick={onRestore}>
          Restore
        </button>
      )}
      <IconButton icon="previous" label="Previous version" {...step(shown - 1)} />
      <span role="status">
        <span class="visually-hidden">Version </span>
        {shown} of {widget.versions}
      </span>
      <IconButton icon="next" label="Next version" {...step(shown + 1)} />
    </div>
  );
}

export function Header({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="card-header">
      <bdi class="card-title">{title}</bdi>
      {children}
    </div>
  );
}
