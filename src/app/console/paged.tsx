import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Notice } from "../../chat/controls/notice.tsx";
import { useAction } from "../forms/use-action.ts";
import { Loaded, type Loading, useLoading } from "./loading.tsx";

interface Page<Row> {
  rows: Row[];
  next?: string;
}

interface Paging<Row> extends Loading<Page<Row>> {
  extend(): Promise<void>;
}

/** A list that the server gives a page at a time. Reloading it keeps as many pages as are showing. */
export function usePaging<Row>(loadPage: (query: string) => Promise<Page<Row>>): Paging<Row> {
  const pages = useRef<Page<Row>[]>([]);
  const loading = useLoading(async () => {
    const fresh = [await loadPage("")];
    while (fresh.length < pages.current.length && fresh.at(-1)?.next) await addTo(fresh);
    pages.current = fresh;
    return joined(fresh);
  });

  async function addTo(list: Page<Row>[]) {
    list.push(await loadPage(`?cursor=${encodeURIComponent(list.at(-1)?.next ?? "")}`));
  }

  const extend = async () => {
    await addTo(pages.current);
    loading.show(joined(pages.current));
  };
  return { ...loading, extend };
}

function joined<Row>(pages: Page<Row>[]): Page<Row> {
  return { rows: pages.flatMap(({ rows }) => rows), next: pages.at(-1)?.next };
}

export function Paged<Row>(props: { from: Paging<Row>; children(rows: Row[]): ComponentChildren }) {
  const more = useAction(props.from.extend);
  return (
    <Loaded from={props.from}>
      {({ rows, next }) => (
        <>
          {props.children(rows)}
          {more.failure && <Notice tone="danger" text={more.failure} />}
          {next && (
            <button type="button" class="button more" onClick={() => more.run()}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
