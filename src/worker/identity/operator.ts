import { timingSafeEqual } from "node:crypto";
import { createMiddleware } from "hono/factory";
import { directoryOf } from "../../durable/addresses.ts";
import { digestOf } from "../../durable/secrets.ts";
import { isSingleUser, settingsOf } from "../../durable/settings.ts";
import { notAccepted } from "../../durable/tenant/policy.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { countStranger } from "../request-rate.ts";
import type { AppContext, AppEnv } from "../router.ts";
import { clearCookie, readCookie, writeCookie } from "./cookies.ts";
import { bearerOf } from "./identify.ts";
import { requireOwnOrigin, requireThisMachine } from "./origins.ts";

/** Lets only the operator through. They are no tenant's user, so there is no principal. */
export const requireOperator = createMiddleware<AppEnv>(async (c, next) => {
  if (isSingleUser(c.env)) requireThisMachine(c);
  else if (!(await isOperator(c))) throw notAccepted();
  requireOwnOrigin(c);
  await next();
});

export async function signInOperator(c: AppContext, token: string): Promise<void> {
  if (!isAdminToken(c, token)) throw notAccepted();
  const secret = newId(52);
  await directoryOf(c.env).openSession(sessionOf(c, secret));
  writeCookie(c, "operator", secret, LIMITS.operatorSessionSeconds);
}

export async function signOutOperator(c: AppContext): Promise<void> {
  const secret = readCookie(c, "operator");
  if (secret) await directoryOf(c.env).closeSession(sessionOf(c, secret));
  clearCookie(c, "operator");
}

async function isOperator(c: AppContext): Promise<boolean> {
  const bearer = bearerOf(c);
  if (bearer !== undefined) return isAdminToken(c, bearer);
  const secret = readCookie(c, "operator");
  if (secret === undefined) return false;
  countStranger(c);
  return directoryOf(c.env).hasSession(sessionOf(c, secret));
}

function isAdminToken(c: AppContext, given: string): boolean {
  const { ADMIN_TOKEN } = settingsOf(c.env);
  if (!ADMIN_TOKEN) return false;
  return timingSafeEqual(Buffer.from(digestOf(given)), Buffer.from(digestOf(ADMIN_TOKEN)));
}

/** Changing `ADMIN_TOKEN` ends every session that was begun with it. */
function sessionOf(c: AppContext, secret: string): string {
  return digestOf(`${secret} ${settingsOf(c.env).ADMIN_TOKEN}`);
}
