import { useState } from "preact/hooks";
import { explain } from "../../chat/controls/notice.tsx";

type Progress = { status: "idle" | "busy"; failure?: string };

/** A request that a person sets off. Asking again while it runs does nothing. */
export function useAction<Input = void>(act: (input: Input) => Promise<unknown>) {
  const [progress, setProgress] = useState<Progress>({ status: "idle" });
  const run = async (input: Input) => {
    if (progress.status === "busy") return;
    setProgress({ status: "busy" });
    try {
      await act(input);
      setProgress({ status: "idle" });
    } catch (error) {
      setProgress({ status: "idle", failure: explain(error) });
    }
  };
  return { ...progress, run };
}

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
