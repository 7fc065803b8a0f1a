import { Fragment } from "preact";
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
  const byTable = Map.groupBy(Object.values(queries), ({ table }) => table);
  return (
    <section class="share-reveals" aria-label="What viewers can see">
      {Array.from(byTable, ([table, own]) => (
        <Fragment key={table}>
          <strong>What viewers can see of {table}</strong>
          <dl>
            {factsOf(own).map(([term, detail]) => (
              <Fragment key={term}>
                <dt>{term}</dt>
                <dd>{detail}</dd>
              </Fragment>
            ))}
          </dl>
        </Fragment>
      ))}
      <p>
        The link keeps the data as it was when shared.{" "}
        <button type="button" class="text-button" onClick={onRefresh}>
          Update the data
        </button>
      </p>
    </section>
  );
}

function factsOf(queries: Query[]): [string, string][] {
  const all = <Item,>(pick: (query: Query) => Item[] | undefined) =>
    queries.flatMap((query) => pick(query) ?? []);
  const listings = queries.filter(({ groupBy, measures }) => !groupBy?.length && !measures?.length);
  const order = list(
    listings.flatMap(({ orderBy = [] }) =>
      orderBy.map((by) => (typeof by === "string" ? by : by.column)),
    ),
  );
  const columns = list(listings.flatMap(({ columns = [] }) => columns));
  const filters = list(
    all(({ where }) => where?.filter(({ param }) => param)).map(({ column }) => column),
  );
  const facts = {
    "Single rows": columns + (order && `, in order of ${order}`),
    Figures: list(all(({ measures }) => measures).map(describeMeasure)),
    "For each": list(all(({ groupBy }) => groupBy).map(describeGroup)),
    Filters:
      filters &&
      `${filters}, with any value. That tells what those columns hold, and can narrow a total to one row.`,
  };
  return Object.entries(facts).filter(([, detail]) => detail);
}

function describeGroup(group: Group): string {
  if (typeof group === "string") return group;
  return group.bucket ? `${group.bucket} of ${group.column}` : group.column;
}

function describeMeasure({ op, column = "rows", expression = column, per }: Measure): string {
  return `${MEASURES[op]} ${expression}${per ? ` to ${per}` : ""}`;
}
