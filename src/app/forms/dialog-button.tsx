import { useState } from "preact/hooks";
import { FormDialog, type FormDialogProps } from "./form-dialog.tsx";

interface Props extends Omit<FormDialogProps, "onClose"> {
  label: string;
  /** What it acts on, for those who cannot see which row it is in. */
  subject?: string;
  class?: string;
}

/** A button that asks before it acts. */
export function DialogButton({ label, subject, class: look = "text-button", ...dialog }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        class={look}
        aria-haspopup="dialog"
        aria-label={subject && `${label} ${subject}`}
        onClick={() => setOpen(true)}
      >
        {label}
      </button>
      {open && <FormDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
