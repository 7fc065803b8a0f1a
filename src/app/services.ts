import { signal } from "@preact/signals";
import { createApi } from "../client/api.ts";
import { localStore } from "../client/device-store.ts";

/** There was no session, or it has ended. Signing in loads the page afresh. */
export const signedOut = signal(false);

export const api = createApi({
  onUnauthorized: () => {
    signedOut.value = true;
  },
});

/** What belongs to this browser, whoever uses it. Each user's own things are in `store`. */
export const device = localStore("vitrine/");
