import type { AuditEntry, AuditPage } from "../../../protocol/audit.ts";
import { Time } from "../../panels/format.tsx";
import { Paged, usePaging } from "../../panels/paged.tsx";
import { Panel } from "../../panels/panel.tsx";
import { Records } from "../../panels/records.tsx";
import { api } from "../../services.ts";
import type { Section } from "../section.ts";

export const audit: Section = { path: "audit", title: "Audit log", View: Audit };

/** "key.created" reads as "Key created". */
const inWords = (action: string) =>
  action.replace(/[._]/g, " ").replace(/^./, (first) => first.toUpperCase());

/** A change of settings is logged as JSON: `{"cdn":true}` reads as "cdn: true". */
function detailOf({ action, detail }: AuditEntry): string {
  if (!/^(settings|tenant)\.changed$/.test(action)) return detail;
  const show = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
  return Object.entries(JSON.parse(detail))
    .map(([name, value]) => `${name}: ${show(value)}`)
    .join("; ");
}

function Audit() {
  const log = usePaging(async (query) => {
    const { entries, next } = await api.json<AuditPage>("GET", `/tenant/audit${query}`);
    return { rows: entries, next };
  });
  const exportLink = (
    <a class="button" href="/v1/tenant/audit.csv" download>
      Export CSV
    </a>
  );
  return (
    <Panel title="Who changed what" about="The newest comes first." actions={exportLink}>
      <Paged from={log}>
        {(rows) => (
          <Records
            rows={rows}
            keyOf={(_entry, index) => index}
            columns={{
              Action: ({ action }) => inWords(action),
              Detail: detailOf,
              By: ({ actor }) => actor,
              When: ({ at }) => <Time at={at} precise />,
            }}
            empty="Nothing has happened yet."
          />
        )}
      </Paged>
    </Panel>
  );
}
