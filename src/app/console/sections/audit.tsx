import type { AuditPage } from "../../../protocol/audit.ts";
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
              Detail: ({ detail }) => detail,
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
