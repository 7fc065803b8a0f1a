import type { WidgetSummary } from "../../protocol/conversation.ts";
import { IconButton } from "../controls/icon-button.tsx";

interface Props {
  widget: WidgetSummary;
  shown: number;
  onPick(version: number): void;
  onRestore(): void;
}

export function Versions({ widget, shown, onPick, onRestore }: Props) {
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
