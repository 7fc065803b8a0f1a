import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { explain, Notice } from "../../chat/controls/notice.tsx";

export interface Loading<Data> {
  data?: Data;
  failure?: string;
  reload(): Promise<void>;
  show(data: Data): void;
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
  return { ...state, reload, show: (data) => setState({ data }) };
}

export function Loaded<Data>(props: {
  from: Loading<Data>;
  children(data: Data): ComponentChildren;
}) {
  const { data, failure, reload } = props.from;
  if (data !== undefined) return <>{props.children(data)}</>;
  if (!failure) return <div class="pending" role="status" aria-label="Loading" />;
  return (
    <Notice tone="danger" text={failure}>
      <button type="button" class="text-button" onClick={reload}>
        Try again
      </button>
    </Notice>
  );
}
