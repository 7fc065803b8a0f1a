import { computed, type ReadonlySignal, signal, useSignalEffect } from "@preact/signals";
import { type ComponentChildren, createRef } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { type DeviceStore, draftKeyOf } from "../client/device-store.ts";
import type { LiveConversation } from "../client/live-conversation.ts";
import type { WidgetTheme } from "../protocol/bridge.ts";
import { standingsOf } from "./card/arrange.ts";
import { Composer } from "./composer.tsx";
import { ConnectionNotice } from "./connection.tsx";
import { type ChatContext, Context, type Expansion } from "./context.ts";
import { ChatFiles } from "./files/chat-files.ts";
import { FilePreview } from "./files/preview.tsx";
import { useFiles } from "./files/use-files.ts";
import { hasKeyboard } from "./keyboard.ts";
import type { Suggestion } from "./suggestions.tsx";
import { Transcript } from "./transcript.tsx";
import { watchWhilePresent } from "./watch-while-present.ts";

interface Props {
  /** Give the view a new `key` along with a new conversation. */
  live: LiveConversation;
  store: DeviceStore;
  theme: ReadonlySignal<WidgetTheme>;
  /** Questions to offer while the conversation is empty. */
  suggestions?: Suggestion[];
  /** Put the caret in the composer, unless that would raise a touch keyboard. */
  autofocus?: boolean;
  /** Offer public links. The session's tenant says whether it allows them. */
  sharing?: boolean;
  /** A line under the composer. */
  footnote?: ComponentChildren;
}

/** One conversation. It fills its parent, and needs nothing from the page but chat.css. */
export function Chat(props: Props) {
  const {
    live,
    store,
    theme,
    suggestions = [],
    autofocus = false,
    sharing = false,
    footnote,
  } = props;
  const [chat, state] = useMemo(() => {
    const state = signal(live.state);
    return [createChat({ live, store, theme, state, sharing }), state] as const;
  }, [live]);

  useLayoutEffect(
    () =>
      live.subscribe((next) => {
        // A draft was kept under "new" until now, and must not greet the next new conversation.
        if (next.id !== state.peek().id) store.write(draftKeyOf(undefined), undefined);
        state.value = next;
      }),
    [live],
  );
  useLayoutEffect(() => watchWhilePresent(live), [live]);

  const draftKey = useMemo(() => computed(() => draftKeyOf(state.value.id)), [live]);
  useSignalEffect(() => store.write(draftKey.value, chat.draft.value || undefined));

  const takingFiles = useFiles(chat);

  return (
    <Context.Provider value={chat}>
      <div class="chat" data-expanded={chat.expansion.value?.mode} {...takingFiles}>
        <div class="chat-column">
          <div class="connection">
            <ConnectionNotice />
          </div>
          <Transcript suggestions={suggestions} />
          <Composer autofocus={autofocus} footnote={footnote} />
        </div>
        <FilePreview />
      </div>
    </Context.Provider>
  );
}

function createChat(
  given: Pick<ChatContext, "live" | "store" | "theme" | "state" | "sharing">,
): ChatContext {
  const { live, store, state } = given;
  const following = signal(true);
  const expansion = signal<Expansion>();
  const input = createRef<HTMLTextAreaElement>();
  const focusComposer = () => {
    if (hasKeyboard()) input.current?.focus();
  };
  return {
    ...given,
    standings: computed(() => standingsOf(state.value.conversation?.turns ?? [])),
    files: new ChatFiles(live),
    draft: signal(store.read<string>(draftKeyOf(live.state.id)) ?? ""),
    expansion,
    following,
    input,
    focusComposer,
    send(request) {
      if (expansion.peek()?.mode === "full") expansion.value = undefined;
      following.value = true;
      live.send(request);
      // A suggestion or Retry is about to vanish. A widget keeps the focus that it has.
      if (!("widget" in request)) focusComposer();
    },
  };
}
