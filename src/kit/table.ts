import { html, type Markup } from "./html.ts";
import { extent, formatter, toNumber } from "./numbers.ts";
import { type Cell, cellText, type Rows } from "./rows.ts";

export interface Sort {
  column: number;
  descending: boolean;
}

export interface TableSpec {
  data: Rows;
  label?: string;
  locale?: string;
  /** Makes each heading a button, whose `value` is its column. The host handles the click. */
  sortable?: boolean;
  sort?: Sort;
}

/** Sorting covers every row, but only this many are drawn. The last line counts the rest. */
const DRAWN_ROWS = 1000;

const isBlank = (cell: Cell) => /^(|[-–—]|n\/a|NaN)$/i.test(cellText(cell));

const plain = formatter({ locale: "en" });
const decimalsOf = (value: number) => /\.(\d+)$/.exec(plain(value))?.[1]?.length ?? 0;

function describeColumn(cells: Cell[], locale?: string) {
  const values = cells.filter((cell) => !isBlank(cell)).map(toNumber);
  const [low, high] = extent(values);
  // All get the decimals of the one that needs most, so that their points line up.
  const [, decimals] = extent([0, ...values.map(decimalsOf)]);
  const format = formatter(
    { locale },
    {
      useGrouping: low < 1000 || high > 2200, // Not in years.
      maximumFractionDigits: decimals,
      minimumFractionDigits: decimals,
      maximumSignificantDigits: 1,
    },
  );
  return {
    kind: values.some(Number.isNaN) ? "" : "v-number",
    show: (cell: Cell) => (typeof cell === "number" ? format(cell) : cellText(cell)),
  };
}

/** Blank cells come last in both directions. */
function sortRows(rows: Rows, { column, descending }: Sort, numeric: boolean, locale?: string) {
  const { compare } = new Intl.Collator(locale, { numeric: true });
  return rows
    .map((row) => {
      const cell = row[column];
      return { row, blank: +isBlank(cell), value: toNumber(cell), text: cellText(cell) };
    })
    .sort(
      (a, b) =>
        a.blank - b.blank ||
        (descending ? -1 : 1) * (numeric ? a.value - b.value : compare(a.text, b.text)),
    )
    .map(({ row }) => row);
}

export function drawRows({ data, label, locale, sortable, sort }: TableSpec): Markup {
  const [names = [], ...body] = data;
  const width = extent(data.map((row) => row.length))[1];
  const columns = Array.from({ length: width }, (_, i) =>
    describeColumn(
      body.map((row) => row[i]),
      locale,
    ),
  );
  const rows = sort ? sortRows(body, sort, !!columns[sort.column]?.kind, locale) : body;
  const headings = columns.map(({ kind }, i) => {
    const name = cellText(names[i]);
    const order = sort?.column !== i ? "none" : sort.descending ? "descending" : "ascending";
    const content = sortable ? html`<button value="${i}">${name}</button>` : name;
    return name ? html`<th class="${kind}" aria-sort="${order}">${content}</th>` : html`<td></td>`;
  });
  const lines = rows.slice(0, DRAWN_ROWS).map((row) => {
    const cells = columns.map(
      ({ kind, show }, i) => html`<td class="${kind}">${show(row[i])}</td>`,
    );
    return html`<tr>${cells}</tr>`;
  });
  const rest = rows.length - lines.length;
  if (rest) lines.push(html`<tr><td colspan="${width}">… +${rest}</td></tr>`);
  const caption = label && html`<caption>${label}</caption>`;
  return html`<table>${caption}<thead><tr>${headings}</tr></thead><tbody>${lines}</tbody></table>`;
}

/** A table that scrolls within itself when it is wide or long. Style it with figures.css. */
export function drawTable(spec: TableSpec): Markup {
  return html`<div class="v-table" tabindex="0">${drawRows(spec)}</div>`;
}
