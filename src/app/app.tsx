import { useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Chat } from "../chat/chat.tsx";
import { Icon } from "../chat/controls/icon.tsx";
import { IconButton } from "../chat/controls/icon-button.tsx";
import type { Session } from "../protocol/requests.ts";
import { refreshList } from "./conversation-list.ts";
import { ModelPicker, modelsOnOffer } from "./model-picker.tsx";
import { live, openId, openModel, openTitle } from "./open-conversation.ts";
import { Link } from "./router.tsx";
import { api, store } from "./services.ts";
import { SIDEBAR_ID, Sidebar } from "./sidebar.tsx";
import { theme } from "./theme.ts";

const SUGGESTIONS = [
  "Make a compound interest calculator",
  "Show monthly sales as a bar chart",
  "Start a countdown timer",
  "Draw a flowchart of the HTTP request lifecycle",
  "Build a dashboard of key metrics",
];

export function App() {
  const session = useSignal<Session>();
  const viewKey = useMemo(Symbol, [live.value]);

  useEffect(() => {
    const refresh = async () => {
      if (document.hidden && session.peek()) return;
      void refreshList();
      // The list and the conversation already say so when the server cannot be reached.
      session.value = await api.session().catch(() => session.peek());
      modelsOnOffer.value = session.peek()?.models ?? [];
    };
    void refresh();
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, []);

  useSignalEffect(() => {
    document.title = openTitle.value ? `${openTitle.value} · Vitrine` : "Vitrine";
  });

  return (
    <div class="app">
      <Sidebar />
      <main>
        <header class="top-bar">
          <IconButton
            class="narrow-only"
            icon="menu"
            label="Conversations"
            popovertarget={SIDEBAR_ID}
          />
          <h1 dir="auto">{openTitle.value || <span class="visually-hidden">Vitrine</span>}</h1>
          <ModelPicker pinned={openId.value && openModel.value} />
          <Link class="icon-button narrow-only" href="/" aria-label="New conversation">
            <Icon name="plus" />
          </Link>
        </header>
        <Chat
          key={viewKey}
          live={live.value}
          store={store}
          theme={theme}
          suggestions={SUGGESTIONS}
          autofocus
          footnote={session.value?.scripted && <ScriptedNote />}
        />
      </main>
    </div>
  );
}

function ScriptedNote() {
  return (
    <p>
      <strong>Replies are scripted.</strong> For a real model, put <code>ANTHROPIC_API_KEY</code> in{" "}
      <code>.dev.vars</code> and restart.
    </p>
  );
}
