import { useMemo } from "preact/hooks";
import { Chat } from "../chat/chat.tsx";
import { Icon } from "../chat/controls/icon.tsx";
import type { Session } from "../protocol/requests.ts";
import { ModelPicker } from "./model-picker.tsx";
import { live, openModel, openTitle } from "./open-conversation.ts";
import { Link } from "./router.tsx";
import { store } from "./session.ts";
import { Shell } from "./shell.tsx";
import { sidebarOf } from "./sidebar.tsx";
import { theme } from "./theme.ts";

const SUGGESTIONS = [
  "Make a compound interest calculator",
  "Show monthly sales as a bar chart",
  "Start a countdown timer",
  "Draw a flowchart of the HTTP request lifecycle",
  "Build a dashboard of key metrics",
  { text: "Analyse a sample file of orders", file: "/samples/orders.csv" },
];

export function App({ session }: { session: Session }) {
  // A new conversation has no id to be keyed by.
  const viewKey = useMemo(Symbol, [live.value]);
  const tools = (
    <>
      <ModelPicker pinned={openModel.value} />
      <Link class="icon-button narrow-only" href="/" aria-label="New conversation">
        <Icon name="plus" />
      </Link>
    </>
  );
  return (
    <Shell
      name={session.tenant.name}
      title={openTitle.value}
      sidebar={sidebarOf(session)}
      tools={tools}
    >
      <Chat
        key={viewKey}
        live={live.value}
        store={store}
        theme={theme}
        suggestions={SUGGESTIONS}
        autofocus
        sharing={session.tenant.sharing}
        footnote={session.scripted && <ScriptedNote />}
      />
    </Shell>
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
