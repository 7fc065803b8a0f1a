import type { WidgetGrant } from "../../protocol/widget-url.ts";
import type { Grounds } from "../tenant/policy.ts";

/** Who is asking, and where the answer will be drawn. */
export interface Viewer extends Pick<WidgetGrant, "ancestors" | "cdn"> {
  /** Their turn and their stream end if one of these is revoked. */
  grounds: Grounds;
  /** Whether it renders widgets and reports how that went. */
  reports?: boolean;
}
