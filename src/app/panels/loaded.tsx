import type { ComponentChildren } from "preact";
import { Notice } from "../../chat/controls/notice.tsx";
import type { Loading } from "../../chat/controls/use-loading.ts";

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
