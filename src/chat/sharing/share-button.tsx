import { useState } from "preact/hooks";
import { sharesOf } from "../../client/links/shares.ts";
import { useChat } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { ShareDialog } from "./share-dialog.tsx";

type Subject = { widget: string; version: number } | { turn: number };

/** One click makes the link, or finds the one that there is, and shows it. */
export function ShareButton({ label, subject }: { label: string; subject: Subject }) {
  const { live, state, sharing } = useChat();
  const [open, setOpen] = useState(false);
  const conversation = state.peek().id;
  if (!sharing || !conversation) return null;
  const shares = sharesOf(live.api);
  return (
    <>
      <IconButton icon="share" label={label} aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && (
        <ShareDialog
          shares={shares}
          load={() => shares.open({ conversation, ...subject })}
          version={"version" in subject ? subject.version : undefined}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
