import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { drawBlock } from "../../components/draw.ts";
import { hideTooltip, moveTooltip, nextSort } from "../../kit/interaction.ts";
import type { Sort } from "../../kit/table.ts";
import type { BlockPart } from "../../protocol/blocks.ts";
import { useWidth } from "../controls/use-width.ts";

/** The padding and border of `.block-figure`, on both sides. */
const INSET = 34;

interface Props {
  block: BlockPart;
  busy?: boolean;
  onAction?(): void;
}

/** One block, with its tooltips and sorting. It needs no chat around it. */
export function BlockFigure({ block, busy, onAction }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const drawn = useRef("");
  const room = useWidth(ref);
  const [sorted, setSorted] = useState<{ columns: string; sort: Sort }>();
  // An order lasts while rows arrive, but means nothing in a replacement with other columns.
  const columns = String(block.props.columns);
  const sort = sorted?.columns === columns ? sorted.sort : undefined;

  useLayoutEffect(() => {
    const view = ref.current;
    if (!view) return;
    const width = Math.max(200, (room || view.clientWidth) - INSET);
    const { markup } = drawBlock(block, { width, interactive: true, sort });
    if (markup === drawn.current) return;
    drawn.current = markup;
    redraw(view, markup);
  }, [block, room, sort]);

  function onClick({ target }: MouseEvent) {
    if (!(target instanceof HTMLButtonElement)) return;
    if (block.action) onAction?.();
    else if (target.closest("th")) setSorted({ columns, sort: nextSort(sort, +target.value) });
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it listens for the controls drawn inside
    <div
      ref={ref}
      class="block"
      data-block={block.id}
      data-component={block.component}
      data-status={block.status}
      aria-busy={busy || block.status === "streaming"}
      onClick={onClick}
      onKeyDown={(event) => {
        if ((event.target as Element).matches(".v-chart")) moveTooltip(event.currentTarget, event);
      }}
      onFocusOut={({ currentTarget }) => hideTooltip(currentTarget)}
    />
  );
}

/** Keeps the reader's place: the control that has the focus, and how far a table is scrolled. */
function redraw(view: HTMLElement, markup: string): void {
  const controls = () => [...view.querySelectorAll<HTMLElement>("button, .v-table, .v-chart")];
  const focused = controls().findIndex((control) => control.matches(":focus"));
  const { scrollLeft = 0 } = view.querySelector(".v-table") ?? {};
  view.innerHTML = markup;
  view.querySelector(".v-chart")?.setAttribute("tabindex", "0");
  if (scrollLeft) view.querySelector(".v-table")?.scrollTo(scrollLeft, 0);
  controls()[focused]?.focus({ preventScroll: true });
}
