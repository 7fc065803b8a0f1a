// What passes over the socket between a link and its open pages.
import type { StateChange } from "./storage.ts";

/** The only thing that a page may send. It comes back as it is. */
export const HEARTBEAT = "alive?";

/** Why a socket should not simply be opened again. */
export type Farewell = "gone" | "replaced";

export interface LinkNews extends StateChange {
  frozen?: boolean;
  /** The owner has cleared or replaced the state, so the widget should start again. */
  restart?: true;
  farewell?: Farewell;
}
