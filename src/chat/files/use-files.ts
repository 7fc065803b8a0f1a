import { untracked, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ChatContext } from "../context.ts";

/** Keeps the list of files fresh, and gives the handlers that take dropped and pasted ones. */
export function useFiles({ files, state }: ChatContext) {
  const dragging = useSignal(false);
  // It changes when the conversation has loaded, and when a turn brings files.
  const occasion = useComputed(
    () => state.value.conversation?.turns.filter((turn) => turn.files).length,
  );
  useSignalEffect(() => {
    if (occasion.value !== undefined) untracked(() => void files.refresh());
  });

  const attach = (event: Event, transfer: DataTransfer | null) => {
    if (!transfer?.files.length) return;
    event.preventDefault();
    for (const file of transfer.files) void files.attach(file);
  };

  return {
    "data-dragging": dragging.value || undefined,
    onDragOver(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      dragging.value = true;
    },
    onDragLeave({ target, currentTarget }: DragEvent) {
      // While a file is over it, the view is covered, so only leaving the view itself counts.
      if (target === currentTarget) dragging.value = false;
    },
    onDrop(event: DragEvent) {
      dragging.value = false;
      attach(event, event.dataTransfer);
    },
    onPaste(event: ClipboardEvent) {
      const { types = [], files: pasted } = event.clipboardData ?? {};
      // Cells copied from a spreadsheet come with a picture of themselves. The text is what is meant.
      const isCells =
        types.includes("text/plain") && types.includes("text/html") && pasted?.length === 1;
      if (!isCells) attach(event, event.clipboardData);
    },
  };
}
