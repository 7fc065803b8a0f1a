import { useEffect, useRef, useState } from "preact/hooks";
import { explain } from "./notice.tsx";

export interface Loading<Data> {
  data?: Data;
  failure?: string;
  reload(): Promise<void>;
  /** Changes what has been loaded, as it is by then. */
  update(change: (data: Data) => Data): void;
}

/** Loads at first, and whenever `inputs` change. What is showing stays until the answer comes. */
export function useLoading<Data>(load: () => Promise<Data>, inputs: unknown[] = []): Loading<Data> {
  const [state, setState] = useState<{ data?: Data; failure?: string }>({});
  const latest = useRef(0);
  const reload = async () => {
    const mine = ++latest.current;
    const next = await load().then(
      (data) => ({ data }),
      (error) => ({ failure: explain(error) }),
    );
    if (mine === latest.current) setState(next);
  };
  useEffect(() => void reload(), inputs);
  return {
    ...state,
    reload,
    update: (change) => setState((now) => (now.data ? { data: change(now.data) } : now)),
  };
}
