import { useState } from "preact/hooks";
import { IconButton } from "../controls/icon-button.tsx";
import { type Downloadable, DownloadDialog } from "./download-dialog.tsx";

export function DownloadButton(props: Downloadable) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <IconButton
        icon="download"
        label="Download"
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      />
      {open && <DownloadDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}
