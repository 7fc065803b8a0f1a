import type { ComponentChildren } from "preact";
import { Notice } from "../../chat/controls/notice.tsx";
import { useAction } from "../../chat/controls/use-action.ts";
import { type Loading, useLoading } from "../../chat/controls/use-loading.ts";
import { Loaded } from "./loaded.tsx";

interface Page<Row> {
  rows: Row[];
  next?: string;
}

interface Paging<Row> extends Loading<Page<Row>[]> {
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
  function pageAfter(last: Page<Row> | undefined): Promise<Page<Row>> {
    const cursor = last?.next;
    const query = new URLSearchParams({ ...(search && { search }), ...(cursor && { cursor }) });
    return loadPage(query.size > 0 ? `?${query}` : "");
  }

  const loading: Loading<Page<Row>[]> = useLoading(async () => {
    const pages: Page<Row>[] = [];
    do pages.push(await pageAfter(pages.at(-1)));
    while (pages.length < (loading.data?.length ?? 0) && pages.at(-1)?.next);
    return pages;
  }, [search]);

  async function extend(): Promise<void> {
    const last = loading.data?.at(-1);
    const page = await pageAfter(last);
    // Another search may have taken the list's place meanwhile.
    loading.update((pages) => (pages.at(-1) === last ? [...pages, page] : pages));
  }
  return { ...loading, extend };
}

export function Paged<Row>(props: { from: Paging<Row>; children(rows: Row[]): ComponentChildren }) {
  const more = useAction(props.from.extend);
  return (
    <Loaded from={props.from}>
      {(pages) => (
        <>
          {props.children(pages.flatMap(({ rows }) => rows))}
          {more.failure && <Notice tone="danger" text={more.failure} />}
          {pages.at(-1)?.next && (
            <button type="button" class="button more" onClick={() => more.run()}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  );
}
