import { useAction } from "../../chat/controls/use-action.ts";

/** A form's action. The form keeps what was typed, whatever the answer. */
export function useSubmit(act: (form: FormData) => Promise<unknown>) {
  const action = useAction(act);
  const onSubmit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    void action.run(new FormData(event.currentTarget));
  };
  return { ...action, onSubmit };
}

export const textOf = (form: FormData, name: string) => String(form.get(name) ?? "").trim();

/** Entries that were typed one a line, or with commas between them. */
export const listOf = (form: FormData, name: string) => textOf(form, name).match(/[^\s,]+/g) ?? [];
