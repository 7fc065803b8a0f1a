import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Icon } from "../chat/controls/icon.tsx";
import { Notice } from "../chat/controls/notice.tsx";
import { extendList, list, listFailed, refreshList } from "./conversation-list.ts";
import { ConversationRow } from "./conversation-row.tsx";
import { Link, route } from "./router.tsx";
import { ThemeSwitch } from "./theme-switch.tsx";

export const SIDEBAR_ID = "sidebar";

/** On a phone it is a popover, so the browser handles Escape, a tap outside and the focus. */
export function Sidebar() {
  const drawer = useRef<HTMLElement>(null);
  useSignalEffect(() => {
    if (route.value) drawer.current?.togglePopover(false);
  });
  return (
    <nav id={SIDEBAR_ID} ref={drawer} class="sidebar" popover="auto" aria-label="Conversations">
      <p class="brand">
        <img src="/favicon.svg" alt="" width="22" height="22" />
        Vitrine
      </p>
      <Link class="new-conversation" href="/">
        <Icon name="plus" />
        New conversation
      </Link>
      <Conversations />
      <ThemeSwitch />
    </nav>
  );
}

function Conversations() {
  const page = list.value;
  return (
    <div class="conversations">
      <ul>
        {page?.conversations.map((conversation) => (
          <ConversationRow key={conversation.id} conversation={conversation} />
        ))}
      </ul>
      {page?.conversations.length === 0 && <p class="hint">Your conversations will appear here.</p>}
      {page?.next && (
        <button type="button" class="text-button" onClick={extendList}>
          Show older
        </button>
      )}
      {listFailed.value && (
        <Notice text="The list could not be loaded.">
          <button type="button" class="text-button" onClick={refreshList}>
            Try again
          </button>
        </Notice>
      )}
    </div>
  );
}
