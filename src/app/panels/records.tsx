import type { ComponentChildren } from "preact";
import { Empty } from "./panel.tsx";

interface Props<Row> {
  rows: Row[];
  keyOf(row: Row, index: number): string | number;
  /** Each heading, with what stands under it. The first names the row. */
  columns: Record<string, (row: Row) => ComponentChildren>;
  actions?(row: Row): ComponentChildren;
  empty: string;
}

/** A table that becomes a list of cards on a phone. */
export function Records<Row>({ rows, keyOf, columns, actions, empty }: Props<Row>) {
  if (rows.length === 0) return <Empty>{empty}</Empty>;
  return (
    <table class="records">
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
          {actions && (
            <th scope="col">
              <span class="visually-hidden">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={keyOf(row, index)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td key={heading} data-heading={heading}>
                <bdi>{cell(row)}</bdi>
              </td>
            ))}
            {actions && <td class="row-actions">{actions(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
