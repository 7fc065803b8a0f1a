import { useState } from "preact/hooks";
import type { Shares } from "../../client/links/shares.ts";
import { saveFile } from "../../client/save-file.ts";
import type { Share, ShareChange } from "../../protocol/shares.ts";
import { Dialog } from "../controls/dialog.tsx";
import { explain, Notice } from "../controls/notice.tsx";
import { useLoading } from "../controls/use-loading.ts";
import { Address } from "./address.tsx";
import { Reveals } from "./reveals.tsx";
import { Terms } from "./terms.tsx";

interface Props {
  shares: Shares;
  load(): Promise<Share>;
  /** The version that the owner is looking at, which the link can be updated to. */
  version?: number;
  onClose(): void;
}

const WARNINGS = {
  Reset: "All answers, and all that viewers have stored, will be deleted.",
  Revoke: "The link will stop working for good, and its results will be deleted.",
};

/** On a phone, a question or a failure may appear below the fold. */
const reveal = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

export function ShareDialog({ shares, load, version, onClose }: Props) {
  const loading = useLoading(load);
  const share = loading.data;
  const [failure, setFailure] = useState<string>();
  const [asking, setAsking] = useState<keyof typeof WARNINGS>();

  function attempt(work: Promise<unknown>): void {
    setFailure(undefined);
    work.catch((error) => setFailure(explain(error)));
  }

  if (!share) {
    return (
      <Dialog title="Share" dismiss="Done" onClose={onClose}>
        {loading.failure ? (
          <Notice tone="danger" text={loading.failure} />
        ) : (
          <p class="share-waiting" role="status">
            Making the link…
          </p>
        )}
      </Dialog>
    );
  }

  const { id } = share;
  const change = (to: ShareChange) =>
    attempt(shares.change(id, to).then((changed) => loading.update(() => changed)));
  const download = () => attempt(shares.results(id).then((csv) => saveFile(csv, "results.csv")));
  const confirm = () =>
    attempt(
      asking === "Revoke"
        ? shares.revoke(id).then(onClose)
        : shares.reset(id).then(() => setAsking(undefined)),
    );
  const ask = (verb: keyof typeof WARNINGS) => (
    <button
      type="button"
      class="button"
      aria-expanded={asking === verb}
      onClick={() => setAsking(asking === verb ? undefined : verb)}
    >
      {verb}…
    </button>
  );

  return (
    <Dialog title="Share" dismiss="Done" onClose={onClose}>
      <Address share={share} />
      {share.queries && (
        <Reveals queries={share.queries} onRefresh={() => change({ version: share.version })} />
      )}
      <Terms share={share} version={version} onChange={change} />
      <div class="share-actions">
        {share.widget && (
          <button type="button" class="button" onClick={download}>
            Download results
          </button>
        )}
        {share.widget && ask("Reset")}
        {ask("Revoke")}
      </div>
      {asking && (
        <div ref={reveal}>
          <Notice tone="danger" text={WARNINGS[asking]}>
            <button type="button" class="button danger" onClick={confirm}>
              {asking}
            </button>
          </Notice>
        </div>
      )}
      {failure && (
        <div ref={reveal}>
          <Notice tone="danger" text={failure} />
        </div>
      )}
    </Dialog>
  );
}
