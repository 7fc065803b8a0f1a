import { useEffect } from "preact/hooks";
import type { Shares } from "../../client/links/shares.ts";
import type { Share } from "../../protocol/shares.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Notice } from "../controls/notice.tsx";
import { useLoading } from "../controls/use-loading.ts";

interface Props {
  shares: Shares;
  load(): Promise<Share>;
  /** The version that the owner is looking at, which the link can be updated to. */
  version?: number;
  onShare?(share: Share): void;
  onClose(): void;
}

/** A release can take the script away from under an open page, and then only reloading helps. */
const SCRIPT_MISSING = "Sharing could not be loaded. Reload the page, and try again.";

/** Most readers share nothing, so the controls' script is fetched while the link is made. */
export function ShareDialog({ shares, load, version, onShare, onClose }: Props) {
  const link = useLoading(load);
  const script = useLoading(() => import("./link-controls.tsx"));
  useEffect(() => link.data && onShare?.(link.data), [link.data]);

  const LinkControls = script.data?.LinkControls;
  const failure = link.failure ?? (script.failure && SCRIPT_MISSING);
  return (
    <Dialog title="Share" dismiss="Done" onClose={onClose}>
      {link.data && LinkControls ? (
        <LinkControls
          shares={shares}
          share={link.data}
          version={version}
          onChanged={(share) => link.update(() => share)}
          onRevoked={onClose}
        />
      ) : failure ? (
        <Notice tone="danger" text={failure} />
      ) : (
        <p class="share-waiting" role="status">
          Making the link…
        </p>
      )}
    </Dialog>
  );
}
