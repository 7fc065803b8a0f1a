import type { RefObject } from "preact";
import { DownloadButton } from "../download/download-button.tsx";
import { ShareButton } from "../sharing/share-button.tsx";
import type { Player } from "./player.ts";

interface Props {
  title: string;
  shown: { widget: string; version: number };
  player: RefObject<Player | null>;
}

/** The buttons that take a finished version out of the chat: as a link, or as a file. */
export function TakeAway({ title, shown: { widget, version }, player }: Props) {
  return (
    <>
      <ShareButton
        label="Share"
        subject={{ widget, version }}
        onShare={(share) => player.current?.votes.follow(share)}
      />
      <DownloadButton
        title={title}
        widget={widget}
        version={version}
        frame={() => player.current?.frame}
      />
    </>
  );
}
