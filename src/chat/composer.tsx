import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isRunning } from "../client/reduce-conversation.ts";
import { LIMITS } from "../protocol/limits.ts";
import { useChat } from "./context.ts";
import { IconButton } from "./controls/icon-button.tsx";
import { explain, Notice } from "./controls/notice.tsx";
import { counted } from "./counted.ts";
import { FilePicker, TABLES_AND_MEDIA } from "./files/picker.tsx";
import { FileTray } from "./files/tray.tsx";
import { hasKeyboard } from "./keyboard.ts";

/** Safari ends a composition before its Enter arrives, and marks that key with this code. */
const COMPOSITION_KEY_CODE = 229;

interface Props {
  autofocus: boolean;
  footnote: ComponentChildren;
}

export function Composer({ autofocus, footnote }: Props) {
  const chat = useChat();
  const { draft, state, live, input, files } = chat;
  const running = useComputed(() => isRunning(state.value.conversation)).value;
  const closed = useComputed(() => Boolean(state.value.failure)).value;
  const [stopFailure, setStopFailure] = useState<string>();
  const text = draft.value.trim();
  const excess = text.length - LIMITS.messageChars;
  const sendable = text !== "" && excess <= 0 && !closed && !files.busy.value;

  useLayoutEffect(() => {
    if (autofocus) chat.focusComposer();
  }, []);

  useLayoutEffect(() => setStopFailure(undefined), [running]);

  const submit = (event: Event) => {
    event.preventDefault();
    if (!sendable) return;
    chat.send({ text });
    draft.value = "";
    input.current?.focus();
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const composing = event.isComposing || event.keyCode === COMPOSITION_KEY_CODE;
    // A touch keyboard has no Shift+Enter, so there Enter makes a new line.
    if (event.key === "Enter" && !event.shiftKey && !composing && hasKeyboard()) submit(event);
  };

  const stop = async () => {
    chat.focusComposer();
    setStopFailure(undefined);
    await live.stop().catch((error) => setStopFailure(explain(error)));
  };

  return (
    <div class="composer">
      <div class="composer-notices">
        {running && stopFailure && <Notice tone="danger" text={stopFailure} />}
        {excess > 0 && (
          <Notice tone="danger" text={`Too long to send, by ${counted(excess, "character")}.`} />
        )}
      </div>
      <FileTray />
      <form onSubmit={submit}>
        <FilePicker accept={TABLES_AND_MEDIA} multiple onPick={(file) => files.attach(file)}>
          {(open) => (
            <IconButton class="attach" icon="attach" label="Attach files" onClick={open} />
          )}
        </FilePicker>
        <textarea
          ref={input}
          aria-label="Message"
          placeholder={running ? "Queue another message" : "Ask anything"}
          rows={1}
          dir="auto"
          value={draft.value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
          onKeyDown={onKeyDown}
        />
        {running && <IconButton class="stop" icon="stop" label="Stop" onClick={stop} />}
        {(!running || text) && (
          <IconButton class="send" type="submit" icon="up" label="Send" disabled={!sendable} />
        )}
      </form>
      <div class="footnote">{footnote}</div>
    </div>
  );
}
