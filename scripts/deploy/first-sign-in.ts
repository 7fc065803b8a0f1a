import { setTimeout } from "node:timers/promises";
import { createRequester } from "../../src/client/request.ts";
import { isVitrineError } from "../../src/protocol/errors.ts";
import type { Invitation } from "../../src/protocol/members.ts";
import type { TenantPage } from "../../src/protocol/tenant.ts";

const FIRST_TENANT = "My organisation";
const FIRST_USER = "admin";

/** A new hostname needs a few minutes for its DNS record and its certificate. */
const PATIENCE_MS = 300_000;
const PAUSE_MS = 3000;

/** In a deployment with no tenant, makes one and invites its admin. Otherwise it changes nothing. */
export async function firstSignIn(origin: string, adminToken: string): Promise<string | undefined> {
  const { json } = createRequester({ baseUrl: origin, token: () => adminToken });
  const { tenants } = await onceItAnswers(origin, (signal) =>
    json<TenantPage>("GET", "/admin/tenants", { signal }),
  );
  if (tenants.length > 0) return undefined;
  const { id } = await json<{ id: string }>("POST", "/admin/tenants", {
    body: { name: FIRST_TENANT },
  });
  const { url } = await json<Invitation>("POST", `/admin/tenants/${id}/invitations`, {
    body: { user: FIRST_USER, role: "admin" },
  });
  return url;
}

async function onceItAnswers<Answer>(
  origin: string,
  ask: (signal: AbortSignal) => Promise<Answer>,
): Promise<Answer> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  for (let tries = 0; ; tries++) {
    try {
      return await ask(signal);
    } catch (error) {
      // The version before this one may answer for a moment, with the token before this one.
      const settled = isVitrineError(error) && (error.code !== "unauthorized" || tries >= 10);
      if (settled || signal.aborted) throw new Error(`${origin}: ${(error as Error).message}`);
    }
    if (tries === 0) console.log(`Waiting for ${origin} to answer…`);
    await setTimeout(PAUSE_MS);
  }
}
