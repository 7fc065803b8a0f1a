import type { Principal } from "../durable/addresses.ts";
import type { Viewer } from "../durable/conversation/viewer.ts";
import type { Env } from "../durable/env.ts";
import type { Policy } from "../durable/tenant/policy.ts";

/** Who has sent this request, as the Worker verified. No session outlasts it. */
export interface Caller {
  env: Env;
  principal: Principal;
  policy: Policy;
  viewer: Viewer;
  /** The app's own. */
  origin: string;
}
