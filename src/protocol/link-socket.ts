// What passes over the socket between a link and its open pages.
import type { StateChange } from "./storage.ts";

/** The only thing that a page may send. It comes back as it is. */
export const HEARTBEAT = "alive?";

/** The codes with which the server closes a socket that should not simply be opened again. */
export const CLOSED = { gone: 4404, replaced: 4409 } as const;

export interface LinkNews extends StateChange {
  frozen?: boolean;
  /** The owner has cleared or replaced the state, so the widget should start again. */
  restart?: true;
}
