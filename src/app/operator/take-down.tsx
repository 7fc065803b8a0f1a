import { VitrineError } from "../../protocol/errors.ts";
import { DialogButton } from "../forms/dialog-button.tsx";
import { Input } from "../forms/fields.tsx";
import { textOf } from "../forms/submit.ts";
import { operatorApi } from "./operator-api.ts";

/** A report of abuse comes with a URL, which does not tell whose link it is. */
export function TakeDown() {
  const takeDown = async (form: FormData) => {
    const id = /\/s\/(\w+)/.exec(textOf(form, "url"))?.[1];
    if (!id) throw new VitrineError("invalid_request", "That is not a link’s URL.");
    await operatorApi.request("DELETE", `/admin/shares/${id}`);
  };
  return (
    <DialogButton
      label="Take down a link"
      class="button"
      title="Take down a link"
      verb="Take down for good"
      danger
      act={takeDown}
    >
      <Input label="Its URL" name="url" hint="Its results are deleted with it." required />
    </DialogButton>
  );
}
