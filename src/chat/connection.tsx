import { useComputed } from "@preact/signals";
import { useChat } from "./context.ts";
import { Notice } from "./controls/notice.tsx";

export function ConnectionNotice() {
  const { state, live } = useChat();
  const trouble = useComputed(() => {
    const { offline, failure, conversation } = state.value;
    if (offline) return "Offline. Reconnecting…";
    // With nothing loaded, the transcript explains a failure in its place.
    return conversation?.turns.length ? failure?.message : undefined;
  }).value;
  if (!trouble) return null;
  return (
    <Notice text={trouble}>
      <button type="button" class="text-button" onClick={() => live.reconnect()}>
        Try now
      </button>
    </Notice>
  );
}
