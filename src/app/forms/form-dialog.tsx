import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Dialog } from "../../chat/controls/dialog.tsx";
import { Notice } from "../../chat/controls/notice.tsx";
import { useSubmit } from "./submit.ts";

export interface FormDialogProps {
  title: string;
  verb: string;
  danger?: boolean;
  act(form: FormData): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** It stays open, with what was typed, until the server has agreed. */
export function FormDialog({ title, verb, danger, act, onClose, children }: FormDialogProps) {
  const form = useId();
  const { busy, failure, onSubmit } = useSubmit((fields) => act(fields).then(onClose));
  const action = (
    <button
      type="submit"
      form={form}
      class={`button ${danger ? "danger" : "primary"}`}
      aria-disabled={busy}
    >
      {verb}
    </button>
  );
  return (
    <Dialog title={title} action={action} onClose={onClose}>
      <form id={form} onSubmit={onSubmit}>
        {children}
      </form>
      {failure && <Notice tone="danger" text={failure} />}
    </Dialog>
  );
}
