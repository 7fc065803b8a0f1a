import { useState } from "preact/hooks";
import { Notice } from "../../chat/controls/notice.tsx";
import { useLoading } from "../../chat/controls/use-loading.ts";
import { counted } from "../../chat/counted.ts";
import type { Figures, UsageReport } from "../../protocol/spending.ts";
import { count, inDollars, money, percent } from "../panels/format.tsx";
import { Loaded } from "../panels/loaded.tsx";
import { Empty, Panel } from "../panels/panel.tsx";
import { Records } from "../panels/records.tsx";
import { Chart, Metrics } from "./figures.tsx";
import { PERIODS, queryFor } from "./periods.ts";

const USERS_IN_CHART = 8;

// The kit keeps bars in a row when their labels begin with a number, as "2 Jan" does.
const dayName = (day: string | number) =>
  new Date(day).toLocaleDateString("en-GB", { month: "short", day: "numeric", timeZone: "UTC" });

const tokensIn = (of: Figures) => of.inputTokens + of.cacheReadTokens + of.cacheWriteTokens;

interface Props {
  load(query: string): Promise<UsageReport>;
  /** The address of the same figures as CSV. */
  csv?: string;
}

/** One tenant's cost, use and health, for its admin or for the operator. */
export function Report({ load, csv }: Props) {
  const [period, setPeriod] = useState("Last 30 days");
  const query = queryFor(period);
  const report = useLoading(() => load(query), [query]);
  const actions = (
    <>
      <select
        class="period"
        aria-label="Period"
        value={period}
        onChange={(event) => setPeriod(event.currentTarget.value)}
      >
        {PERIODS.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {csv && (
        <a class="button" href={csv + query} download>
          Export CSV
        </a>
      )}
    </>
  );
  return (
    <>
      <Panel title="Cost" about="At the models’ list prices. Days are in UTC." actions={actions}>
        <Loaded from={report}>{(data) => <Cost {...data} />}</Loaded>
      </Panel>
      {report.data && report.data.users.length > 0 && <Details {...report.data} />}
    </>
  );
}

function Cost({ month, total, days, health }: UsageReport) {
  const used = month.budgetMicros ? month.spentMicros / month.budgetMicros : 1;
  const renewal = dayName(month.renewsAt);
  const estimated = money(inDollars(total.estimatedMicros));
  return (
    <>
      {health.warning && <Notice tone="danger" text={health.warning} />}
      {used >= 0.9 && (
        <Notice
          tone="danger"
          text={`${percent(used)} of this month’s budget is spent. When it runs out, no turn can begin until ${renewal}, unless the operator raises it.`}
        />
      )}
      <Metrics
        of={[
          {
            label: "Cost",
            value: money(inDollars(total.costMicros)),
            note: total.estimatedMicros ? `${estimated} of it estimated` : undefined,
          },
          {
            label: "Month’s budget",
            value: `${percent(used)} used`,
            note: `of ${money(inDollars(month.budgetMicros))}`,
          },
          { label: "Turns", value: total.turns, note: `${count(month.runningTurns)} running now` },
          {
            label: "Output tokens",
            value: total.outputTokens,
            note: `${count(tokensIn(total))} input`,
          },
        ]}
      />
      {total.costMicros + total.turns === 0 ? (
        <Empty>Nothing was used in this period.</Empty>
      ) : (
        <Chart
          label="Cost by day"
          prefix="$"
          height={200}
          data={[["Day", "Cost"], ...days.map((d) => [dayName(d.day), inDollars(d.costMicros)])]}
        />
      )}
    </>
  );
}

function Details({ total, health, days, users }: UsageReport) {
  const nameOf = ({ user }: { user: string }) => user || "Removed users";
  const dearest = users.slice(0, USERS_IN_CHART).map((u) => [nameOf(u), inDollars(u.costMicros)]);
  const { meanFirstVisualMs } = health;
  const share = (label: string, value: number, of: number, thing: string) => ({
    label,
    value: of ? percent(value) : undefined,
    note: `of ${counted(of, thing)}`,
  });
  return (
    <>
      <Panel title="Health">
        <Metrics
          of={[
            {
              label: "Time to first visual",
              value: meanFirstVisualMs === undefined ? undefined : meanFirstVisualMs / 1000,
              suffix: " s",
              note: "on average",
            },
            share("Invalid blocks", health.invalidShare, total.blocks, "block"),
            share("Broken widgets", health.brokenShare, total.widgets, "widget"),
            { label: "Repairs", value: health.repairs },
            share("Failed turns", health.failedShare, total.turns, "turn"),
          ]}
        />
        <Chart
          type="area"
          label="Turns by day"
          height={160}
          min={0}
          // With fewer, the axis would count in fractions of a turn.
          max={5}
          data={[["Day", "Turns"], ...days.map(({ day, turns }) => [dayName(day), turns])]}
        />
      </Panel>
      <Panel title="Users" about="Those who spent most come first.">
        <Chart label="Cost by user" prefix="$" horizontal data={[["User", "Cost"], ...dearest]} />
        <Records
          rows={users}
          keyOf={({ user }) => user}
          columns={{
            User: nameOf,
            Cost: ({ costMicros }) => money(inDollars(costMicros)),
            Turns: ({ turns }) => count(turns),
            "Input tokens": (user) => count(tokensIn(user)),
            "Output tokens": ({ outputTokens }) => count(outputTokens),
          }}
          empty="Nobody yet."
        />
      </Panel>
    </>
  );
}
