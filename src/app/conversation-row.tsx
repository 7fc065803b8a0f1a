import { useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { IconButton } from "../chat/controls/icon-button.tsx";
import type { ConversationSummary } from "../protocol/conversation.ts";
import { LIMITS } from "../protocol/limits.ts";
import { deleteConversation, renameConversation } from "./conversation-list.ts";
import { FormDialog } from "./forms/form-dialog.tsx";
import { openId } from "./open-conversation.ts";
import { conversationPath, Link, navigate } from "./router.tsx";

export function ConversationRow({ conversation }: { conversation: ConversationSummary }) {
  const { id } = conversation;
  const title = conversation.title || "Untitled";
  const open = useComputed(() => openId.value === id).value;
  const [asking, ask] = useState<"rename" | "delete">();
  const close = () => ask(undefined);

  const rename = (form: FormData) => renameConversation(id, String(form.get("title")).trim());
  const remove = async () => {
    await deleteConversation(id);
    if (openId.peek() === id) navigate("/");
  };

  return (
    <li>
      <Link href={conversationPath(id)} title={title} aria-current={open ? "page" : undefined}>
        <bdi>{title}</bdi>
      </Link>
      <IconButton
        icon="edit"
        label="Rename"
        aria-description={title}
        onClick={() => ask("rename")}
      />
      <IconButton
        icon="trash"
        label="Delete"
        aria-description={title}
        onClick={() => ask("delete")}
      />
      {asking === "rename" && (
        <FormDialog title="Rename conversation" verb="Save" act={rename} onClose={close}>
          <input
            name="title"
            aria-label="Title"
            defaultValue={conversation.title}
            maxLength={LIMITS.titleChars}
            pattern=".*\S.*"
            required
            autocomplete="off"
            onFocus={(event) => event.currentTarget.select()}
          />
        </FormDialog>
      )}
      {asking === "delete" && (
        <FormDialog title="Delete conversation?" verb="Delete" danger act={remove} onClose={close}>
          <p>“{title}” will be deleted for good, with its widgets and all that they have saved.</p>
        </FormDialog>
      )}
    </li>
  );
}
