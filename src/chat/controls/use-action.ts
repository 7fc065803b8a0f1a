import { useState } from "preact/hooks";
import { explain } from "./notice.tsx";

/** A request that a person sets off. Asking again while it runs does nothing. */
export function useAction<Input = void>(act: (input: Input) => Promise<unknown>) {
  const [progress, setProgress] = useState<{ busy: boolean; failure?: string }>({ busy: false });
  const run = async (input: Input) => {
    if (progress.busy) return;
    setProgress({ busy: true });
    setProgress({ busy: false, failure: await act(input).then(() => undefined, explain) });
  };
  return { ...progress, run };
}
