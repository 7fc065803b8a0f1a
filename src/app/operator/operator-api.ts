import { signal } from "@preact/signals";
import { createRequester } from "../../client/request.ts";

/** The operator has a cookie of their own, apart from any user's in the same browser. */
export const operatorSignedOut = signal(false);

export const operatorApi = createRequester({
  onUnauthorized: () => {
    operatorSignedOut.value = true;
  },
});

export const TENANTS = "/admin/tenants";
