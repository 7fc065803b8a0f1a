import { useState } from "preact/hooks";
import type { Shares } from "../../client/links/shares.ts";
import { saveFile } from "../../client/save-file.ts";
import type { Share, ShareChange } from "../../protocol/shares.ts";
import { explain, Notice } from "../controls/notice.tsx";
import { Address } from "./address.tsx";
import { Reveals } from "./reveals.tsx";
import { Terms } from "./terms.tsx";

interface Props {
  shares: Shares;
  share: Share;
  version: number | undefined;
  onChanged(share: Share): void;
  onRevoked(): void;
}

const WARNINGS = {
  Reset: "All answers, and all that viewers have stored, will be deleted.",
  Revoke: "The link will stop working for good, and its results will be deleted.",
};

/** On a phone, a question or a failure may appear below the fold. */
const bringIntoView = (element: Element | null) => element?.scrollIntoView({ block: "nearest" });

/** All that an owner can see of a link, and do with it. */
export function LinkControls({ shares, share, version, onChanged, onRevoked }: Props) {
  const [failure, setFailure] = useState<string>();
  const [asking, setAsking] = useState<keyof typeof WARNINGS>();

  function attempt(work: Promise<unknown>): void {
    setFailure(undefined);
    work.catch((error) => setFailure(explain(error)));
  }

  const { id } = share;
  const change = (to: ShareChange) => attempt(shares.change(id, to).then(onChanged));
  const download = () => attempt(shares.results(id).then((csv) => saveFile(csv, "results.csv")));
  const confirm = () =>
    attempt(
      asking === "Revoke"
        ? shares.revoke(id).then(onRevoked)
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
    <>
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
        <div ref={bringIntoView}>
          <Notice tone="danger" text={WARNINGS[asking]}>
            <button type="button" class="button danger" onClick={confirm}>
              {asking}
            </button>
          </Notice>
        </div>
      )}
      {failure && (
        <div ref={bringIntoView}>
          <Notice tone="danger" text={failure} />
        </div>
      )}
    </>
  );
}
