import type { ComponentChildren } from "preact";
import { Notice } from "../chat/controls/notice.tsx";
import { Gate } from "./gate.tsx";

/** Stands in for a page that cannot be shown. */
export function Stopped({ reason, children }: { reason: string; children?: ComponentChildren }) {
  return (
    <Gate title="Not available just now">
      <Notice tone="danger" text={reason} />
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Try again
      </button>
      {children}
    </Gate>
  );
}
