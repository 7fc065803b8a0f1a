import { useState } from "preact/hooks";
import { ShareDialog } from "../chat/sharing/share-dialog.tsx";
import { expiryOf } from "../chat/sharing/terms.tsx";
import { sharesOf } from "../client/links/shares.ts";
import type { Share, SharePage } from "../protocol/shares.ts";
import { SharedTitle } from "./console/takedowns.tsx";
import { Time } from "./panels/format.tsx";
import { Paged, usePaging } from "./panels/paged.tsx";
import { Panel, Scroller } from "./panels/panel.tsx";
import { Records } from "./panels/records.tsx";
import { conversationPath, Link } from "./router.tsx";
import { api } from "./services.ts";
import { session } from "./session.ts";
import { Shell } from "./shell.tsx";
import { sidebarOf } from "./sidebar.tsx";

/** Every link that the user has made, so that none is lost with its URL. */
export function MyLinks() {
  const [managed, manage] = useState<Share>();
  const list = usePaging(async (query) => {
    const { shares, next } = await api.json<SharePage>("GET", `/shares${query}`);
    return { rows: shares, next };
  });
  const caller = session.value;
  if (!caller) return null;

  const actions = (share: Share) => (
    <button
      type="button"
      class="text-button"
      aria-haspopup="dialog"
      aria-label={`Manage ${share.title}`}
      onClick={() => manage(share)}
    >
      Manage
    </button>
  );
  const close = () => {
    manage(undefined);
    void list.reload();
  };
  return (
    <Shell name={caller.tenant.name} title="My links" sidebar={sidebarOf(caller)}>
      <Scroller>
        <Panel title="What you have shared" about="Anyone who has one of these links can open it.">
          <Paged from={list}>
            {(rows) => (
              <Records
                rows={rows}
                keyOf={({ id }) => id}
                columns={{
                  Link: SharedTitle,
                  From: (share) => (
                    <Link href={conversationPath(share.conversation)}>Conversation</Link>
                  ),
                  Created: ({ createdAt }) => <Time at={createdAt} />,
                  Expires: expiryOf,
                }}
                actions={actions}
                empty="Press Share on a widget to make a link."
              />
            )}
          </Paged>
        </Panel>
        {managed && (
          <ShareDialog shares={sharesOf(api)} load={async () => managed} onClose={close} />
        )}
      </Scroller>
    </Shell>
  );
}
