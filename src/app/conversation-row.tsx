import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { Dialog } from "../chat/controls/dialog.tsx";
import { IconButton } from "../chat/controls/icon-button.tsx";
import { explain, Notice } from "../chat/controls/notice.tsx";
import type { ConversationSummary } from "../protocol/conversation.ts";
import { LIMITS } from "../protocol/limits.ts";
import { deleteConversation, renameConversation } from "./conversation-list.ts";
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

interface FormDialogProps {
  title: string;
  verb: string;
  danger?: boolean;
  act(form: FormData): Promise<void>;
  onClose(): void;
  children: ComponentChildren;
}

/** It stays open, with what was typed, until the server has agreed. */
function FormDialog({ title, verb, danger, act, onClose, children }: FormDialogProps) {
  const form = useId();
  const [failure, setFailure] = useState<string>();
  const action = (
    <button type="submit" form={form} class={`button ${danger ? "danger" : "primary"}`}>
      {verb}
    </button>
  );
  return (
    <Dialog title={title} action={action} onClose={onClose}>
      <form
        id={form}
        onSubmit={(event) => {
          event.preventDefault();
          act(new FormData(event.currentTarget)).then(onClose, (error) =>
            setFailure(explain(error)),
          );
        }}
      >
        {children}
      </form>
      {failure && <Notice tone="danger" text={failure} />}
    </Dialog>
  );
}
