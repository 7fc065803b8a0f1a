import { useState } from "preact/hooks";
import { saveFile } from "../../client/save-file.ts";
import type { MountedWidget } from "../../client/widget/types.ts";
import { fileNameOf } from "../../protocol/file-name.ts";
import { useChat } from "../context.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Notice } from "../controls/notice.tsx";
import { useAction } from "../controls/use-action.ts";
import { Pictures } from "./pictures.tsx";

export interface Downloadable {
  title: string;
  widget: string;
  version: number;
  /** The frame that shows it now. */
  frame(): MountedWidget | undefined;
}

export function DownloadDialog(props: Downloadable & { onClose(): void }) {
  const { title, widget, version, frame, onClose } = props;
  const { live } = useChat();
  const [includeState, setIncludeState] = useState(false);
  const { busy, failure, run } = useAction(async () => {
    const file = await live.api.offlineFile(live.state.id ?? "", widget, version, includeState);
    saveFile(file, fileNameOf(title, "html"));
    onClose();
  });

  return (
    <Dialog
      title="Download"
      onClose={onClose}
      action={
        <button type="button" class="button primary" aria-disabled={busy} onClick={() => run()}>
          {busy ? "Preparing…" : "Download HTML"}
        </button>
      }
    >
      <p>One HTML file holds the whole widget. It opens in a browser, and works offline.</p>
      <label class="download-choice">
        <input
          type="checkbox"
          checked={includeState}
          onChange={(event) => setIncludeState(event.currentTarget.checked)}
        />
        Include what it has saved
      </label>
      <Pictures title={title} frame={frame} />
      {failure && <Notice tone="danger" text={failure} />}
    </Dialog>
  );
}
