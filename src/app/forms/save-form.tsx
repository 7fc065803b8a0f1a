import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../../chat/controls/notice.tsx";
import { FormDialog, type FormDialogProps } from "./form-dialog.tsx";
import { useSubmit } from "./submit.ts";

export type Warning = Pick<FormDialogProps, "title" | "verb" | "children">;

interface Props {
  save(form: FormData): Promise<unknown>;
  /** What to ask first, if saving these values would destroy something. */
  warn?(form: FormData): Warning | undefined;
  children: ComponentChildren;
}

/** Fields that are saved together, by a button that stays in view. */
export function SaveForm({ save, warn, children }: Props) {
  // Counted, so that what is typed while a save is under way does not pass for saved.
  const [edits, setEdits] = useState(0);
  const [savedEdits, setSavedEdits] = useState(0);
  const [question, setQuestion] = useState<Omit<FormDialogProps, "onClose">>();

  const { busy, failure, onSubmit } = useSubmit(async (form) => {
    const act = () => save(form).then(() => setSavedEdits(edits));
    const warning = warn?.(form);
    if (warning) setQuestion({ ...warning, act });
    else await act();
  });
  const progress = edits > savedEdits ? "Not saved yet." : "Saved. It applies within a minute.";
  return (
    <>
      <form class="save-form" onSubmit={onSubmit} onInput={() => setEdits((count) => count + 1)}>
        {children}
        <div class="save-bar">
          {failure && <Notice tone="danger" text={failure} />}
          <div class="actions">
            <button type="submit" class="button primary" aria-disabled={busy}>
              Save
            </button>
            <span role="status">{edits > 0 && progress}</span>
          </div>
        </div>
      </form>
      {question && <FormDialog {...question} danger onClose={() => setQuestion(undefined)} />}
    </>
  );
}

/** Only what differs is sent, so that someone else's change to another field is not undone. */
export function changes<Fields extends object>(saved: Fields, next: Partial<Fields>) {
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(saved[name as keyof Fields]);
  return Object.fromEntries(Object.entries(next).filter(differs));
}
