import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Notice } from "../../chat/controls/notice.tsx";
import { useSubmit } from "../forms/use-action.ts";

interface Props {
  save(form: FormData): Promise<unknown>;
  /** What the server holds. It is a new object after each save. */
  saved: unknown;
  children: ComponentChildren;
}

/** Fields that are saved together, by a button that stays in view. */
export function SaveForm({ save, saved, children }: Props) {
  const { status, failure, onSubmit } = useSubmit(save);
  const [edited, setEdited] = useState<{ since: unknown }>();
  const progress =
    edited?.since === saved ? "Not saved yet." : "Saved. It applies within a minute.";
  return (
    <form class="save-form" onSubmit={onSubmit} onInput={() => setEdited({ since: saved })}>
      {children}
      <div class="save-bar">
        {failure && <Notice tone="danger" text={failure} />}
        <div class="actions">
          <button type="submit" class="button primary" aria-disabled={status === "busy"}>
            Save
          </button>
          <span role="status">{edited && progress}</span>
        </div>
      </div>
    </form>
  );
}

/** Only what differs is sent, so that someone else's change to another field is not undone. */
export function changes<Fields extends object>(saved: Fields, next: Partial<Fields>) {
  const differs = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(saved[name as keyof Fields]);
  return Object.fromEntries(Object.entries(next).filter(differs));
}
