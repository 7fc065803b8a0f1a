import { createMiddleware } from "hono/factory";
import { settingsOf } from "../durable/settings.ts";
import { policyOf } from "../durable/tenant/policy.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { AppEnv } from "./router.ts";

const LOCAL_USER = { tenant: "local", user: "local", role: "admin" } as const;
const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** Finds out who is asking. */
export const identify = createMiddleware<AppEnv>(async (c, next) => {
  const { LOCAL, ADMIN_TOKEN } = settingsOf(c.env);
  if (!LOCAL || ADMIN_TOKEN) throw new VitrineError("unauthorized", "Credentials are required.");

  // The local user needs no credential, so a web page must not be able to borrow that: neither by
  // sending a request here, nor by pointing its own name at the loopback address.
  const url = new URL(c.req.url);
  const origin = c.req.header("Origin") ?? url.origin;
  if (!LOOPBACK_HOSTS.includes(url.hostname) || origin !== url.origin) {
    throw new VitrineError("forbidden", "Requests from other sites are refused.");
  }
  c.set("principal", LOCAL_USER);
  c.set("credential", { via: "local", grounds: [] });
  c.set("policy", await policyOf(c.env, LOCAL_USER.tenant));
  return next();
});
