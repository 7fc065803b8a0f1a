import { useState } from "preact/hooks";
import { sharesOf } from "../../client/links/shares.ts";
import type { Share } from "../../protocol/shares.ts";
import { useChat } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { ShareDialog } from "./share-dialog.tsx";

interface Props {
  label: string;
  subject: { widget: string; version: number } | { turn: number };
  /** Hears of the link when it has been made or found, and after each change. */
  onShare?(share: Share): void;
}

/** One click makes the link, or finds the one that there is, and shows it. */
export function ShareButton({ label, subject, onShare }: Props) {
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
          onShare={onShare}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
