import type { DeclaredQueries } from "../../protocol/declared-queries.ts";
import type { Group, Measure, Query } from "../../protocol/query.ts";

const MEASURES: Record<Measure["op"], string> = {
  sum: "the total of",
  count: "the count of",
  countDistinct: "the number of different",
  avg: "the average of",
  min: "the lowest",
  max: "the highest",
  ratio: "the ratio of",
};

const list = (words: string[]) => new Intl.ListFormat("en").format(new Set(words));

/** What a link's queries let a viewer learn, in words, by the names that the file has. */
export function Reveals({ queries, onRefresh }: { queries: DeclaredQueries; onRefresh(): void }) {
  const all = Object.values(queries);
  const filters = all.flatMap(({ where = [] }) => where.filter(({ param }) => param));
  return (
    <section class="share-reveals" aria-label="What viewers can see">
      <strong>What viewers can see</strong>
      <ul>
        {[...new Set(all.map(describe))].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {filters.length > 0 && (
        <p>
          They can filter by <b>{list(filters.map(({ column }) => column))}</b> with any value. That
          tells them what is in those columns, and can narrow a total to a single row.
        </p>
      )}
      <p>
        The link keeps the data as it was when you shared it, and not the file.{" "}
        <button type="button" class="text-button" onClick={onRefresh}>
          Update the data
        </button>
      </p>
    </section>
  );
}

function describe({
  table,
  columns = [],
  groupBy = [],
  measures = [],
  orderBy = [],
}: Query): string {
  const groups = list(groupBy.map(describeGroup));
  if (measures.length > 0) {
    return `From ${table}: ${list(measures.map(describeMeasure))}${groups && `, for each ${groups}`}`;
  }
  if (groups) return `From ${table}: each ${groups}`;
  const order = list(orderBy.map((by) => (typeof by === "string" ? by : by.column)));
  return `Single rows of ${table}: ${list(columns)}${order && `, in order of ${order}`}`;
}

function describeGroup(group: Group): string {
  if (typeof group === "string") return group;
  return group.bucket ? `${group.bucket} of ${group.column}` : group.column;
}

function describeMeasure({ op, column = "rows", expression = column, per }: Measure): string {
  return `${MEASURES[op]} ${expression}${per ? ` to ${per}` : ""}`;
}
