import { Icon } from "../chat/controls/icon.tsx";
import { Notice } from "../chat/controls/notice.tsx";
import { extendList, list, listFailed, refreshList } from "./conversation-list.ts";
import { ConversationRow } from "./conversation-row.tsx";
import { Link } from "./router.tsx";

export function Sidebar() {
  return (
    <>
      <Link class="new-conversation" href="/">
        <Icon name="plus" />
        New conversation
      </Link>
      <Conversations />
    </>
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
