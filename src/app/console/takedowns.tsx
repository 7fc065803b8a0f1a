import type { Api } from "../../client/api.ts";
import type { TenantShare, TenantSharePage } from "../../protocol/shares.ts";
import { DialogButton } from "../forms/dialog-button.tsx";
import { Time } from "../panels/format.tsx";
import { Paged, usePaging } from "../panels/paged.tsx";
import { Panel } from "../panels/panel.tsx";
import { Records } from "../panels/records.tsx";

interface Props {
  api: Pick<Api, "json" | "request">;
  /** The routes that list the links, and that take one down. */
  listAt: string;
  revokeAt: string;
}

/** A tenant's public links, for its admins and for the operator. */
export function Takedowns({ api, listAt, revokeAt }: Props) {
  const list = usePaging(async (query) => {
    const { shares, next } = await api.json<TenantSharePage>("GET", listAt + query);
    return { rows: shares, next };
  });
  const takeDown = ({ id, title }: TenantShare) => (
    <DialogButton
      label="Take down"
      class="text-button danger"
      subject={title}
      title={`Take down ${title}?`}
      verb="Take down for good"
      danger
      act={() => api.request("DELETE", `${revokeAt}/${id}`).then(list.reload)}
    >
      <p>The link stops working within seconds, and its results are deleted.</p>
    </DialogButton>
  );
  return (
    <Panel title="Public links" about="Anyone who has one of these can open it.">
      <Paged from={list}>
        {(rows) => (
          <Records
            rows={rows}
            keyOf={({ id }) => id}
            columns={{
              Link: SharedTitle,
              "Shared by": ({ user }) => user,
              Created: ({ createdAt }) => <Time at={createdAt} />,
            }}
            actions={takeDown}
            empty="Nobody has shared anything."
          />
        )}
      </Paged>
    </Panel>
  );
}

export function SharedTitle({ url, title }: Pick<TenantShare, "url" | "title">) {
  return (
    <a href={url} target="_blank" rel="noreferrer">
      {title}
    </a>
  );
}
