import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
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

/**
 * A list that the server gives a page at a time, narrowed by `search` if there is one. Reloading it
 * keeps as many pages as are showing.
 */
export function usePaging<Row>(
  loadPage: (query: string) => Promise<Page<Row>>,
  search = "",
): Paging<Row> {
  // Each search has its own, so that a late answer to an earlier one cannot mix with it.
  const showing = useMemo(() => ({ pages: [] as Page<Row>[] }), [search]);
  const loading = useLoading(async () => {
    const fresh: Page<Row>[] = [];
    do await addTo(fresh);
    while (fresh.length < showing.pages.length && fresh.at(-1)?.next);
    showing.pages = fresh;
    return joined(fresh);
  }, [search]);

  async function addTo(list: Page<Row>[]) {
    const cursor = list.at(-1)?.next;
    const query = new URLSearchParams({ ...(search && { search }), ...(cursor && { cursor }) });
    list.push(await loadPage(query.size > 0 ? `?${query}` : ""));
  }

  const extend = async () => {
    await addTo(showing.pages);
    loading.show(joined(showing.pages));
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
