import { useEffect } from "preact/hooks";
import { Icon } from "../chat/controls/icon.tsx";
import { Notice } from "../chat/controls/notice.tsx";
import { useFocusCatcher } from "../chat/controls/use-focus-catcher.ts";
import type { Session } from "../protocol/requests.ts";
import { Account } from "./account.tsx";
import { extendList, list, listFailed, refreshList } from "./conversation-list.ts";
import { ConversationRow } from "./conversation-row.tsx";
import { Link } from "./router.tsx";

/** The sidebar of the chat and of My links. */
export function sidebarOf(session: Session) {
  const content = (
    <>
      <Link class="new-conversation" href="/">
        <Icon name="plus" />
        New conversation
      </Link>
      <Conversations />
    </>
  );
  return { label: "Conversations", content, account: <Account session={session} /> };
}

function Conversations() {
  const ref = useFocusCatcher<HTMLDivElement>();
  useEffect(() => {
    const refresh = () => document.hidden || refreshList();
    void refreshList();
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, []);

  const page = list.value;
  return (
    <div ref={ref} class="conversations" tabIndex={-1}>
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
