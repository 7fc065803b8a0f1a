import { createExecutionContext, runDurableObjectAlarm, runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { directoryOf, tenantOf, userOf } from "../../src/durable/addresses.ts";
import { Documents } from "../../src/durable/conversation/widgets/documents.ts";
import { documentKey } from "../../src/durable/share/published.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import widgetWorker from "../../src/widget-origin/index.ts";
import { sharedWidgetOf } from "../../src/worker/links/lookup.ts";
import { stopClock } from "./clock.ts";
import { bearer, newConversation, production, send } from "./production.ts";

afterEach(() => vi.restoreAllMocks());

/** `issue` gives a check of what it issued. */
async function expectLife(ms, issue) {
  const start = stopClock();
  const works = await issue();
  const found = [];
  for (const age of [ms - 1, ms + 1, ms * 100]) {
    vi.setSystemTime(start + age);
    found.push(await works());
  }
  expect(found).toEqual([true, false, false]);
}

test("an operator's session lasts its time, and no longer", () =>
  expectLife(LIMITS.operatorSessionSeconds * 1000, async () => {
    await directoryOf(env).openSession("digest");
    return () => directoryOf(env).hasSession("digest");
  }));

test("an invitation lasts its time, and no longer", async () => {
  const { id } = await production.tenant();
  await runInDurableObject(tenantOf(env, id), (tenant) =>
    expectLife(LIMITS.invitationMs, () => {
      const { secret } = tenant.invite("test", { user: "ada" });
      return () => {
        try {
          return tenant.previewInvitation(secret).user === "ada";
        } catch (error) {
          expect(error.message).toContain("has expired");
          return false;
        }
      };
    }),
  );
});

test("a user's token lasts its time, and no longer", async () => {
  const tenant = await production.tenant();
  await expectLife(LIMITS.tokenSeconds * 1000, async () => {
    const ada = await tenant.user("ada");
    return async () => (await send("GET", "/v1/conversations", ada)).ok;
  });
});

test("a token that asks for a shorter life lasts that, and no longer", async () => {
  const { key } = await production.tenant();
  await expectLife(1000, async () => {
    const issued = await send("POST", "/v1/tokens", key, { user: "ada", ttlSeconds: 1 });
    const ada = bearer((await issued.json()).token);
    return async () => (await send("GET", "/v1/conversations", ada)).ok;
  });
});

test("a member's session lasts its time, and no longer", async () => {
  const tenant = await production.tenant();
  await expectLife(LIMITS.sessionSeconds * 1000, async () => {
    const ada = await tenant.cookie("ada");
    return async () => (await send("GET", "/v1/conversations", ada)).ok;
  });
});

test("a sign-in at a provider may take its time, and no longer", async () => {
  const { id, key } = await production.tenant();
  const issuer = "https://provider.invalid";
  const metadata = { issuer, authorization_endpoint: issuer, token_endpoint: `${issuer}/token` };
  const fetch = vi
    .spyOn(globalThis, "fetch")
    .mockImplementation(async () => Response.json(metadata));
  await send("PUT", "/v1/tenant/oidc", key, { issuer, clientId: "id", clientSecret: "secret" });

  await expectLife(LIMITS.oidcAttemptSeconds * 1000, async () => {
    const { headers } = await send("GET", `/v1/auth/oidc/${id}`);
    const state = new URL(headers.get("Location")).searchParams.get("state");
    const Cookie = headers.get("Set-Cookie").split(";")[0];
    return async () => {
      fetch.mockClear();
      await send("GET", `/v1/auth/oidc/${id}/callback?code=1&state=${state}`, { Cookie });
      return fetch.mock.calls.some(([url]) => url === metadata.token_endpoint);
    };
  });
});

const URLS = {
  widgetUrlMs: () => new Documents(env, "c").wrapperUrl("call", { ancestors: [] }),
  async linkUrlMs() {
    await env.WIDGETS.put(documentKey("link"), "<p>");
    return sharedWidgetOf({ env }, { link: { id: "link" } }).url;
  },
};

test.each(Object.keys(URLS))("a signed URL opens for %s, and no longer", (name) =>
  expectLife(LIMITS[name], async () => {
    const url = await URLS[name]();
    const init = { headers: { Host: new URL(url).host } };
    return async () => (await widgetWorker.request(url, init, env, createExecutionContext())).ok;
  }),
);

const isLetIn = async (headers) => (await send("GET", "/v1/session", headers)).ok;

// These change an object directly, as another isolate would, and so leave this one's cache as it is.
test("a suspension binds an isolate once its cached policy is old", async () => {
  const { id, key } = await production.tenant();
  await expectLife(LIMITS.policyCacheMs, async () => {
    await isLetIn(key);
    await tenantOf(env, id).change({ suspended: true });
    return () => isLetIn(key);
  });
});

test("a new key is unknown to an isolate only until it asks again", async () => {
  const { id, key } = await production.tenant();
  await expectLife(LIMITS.policyRecheckMs, async () => {
    await isLetIn(key);
    const made = await tenantOf(env, id).createKey("test", { name: "New" });
    return async () => !(await isLetIn(bearer(made.apiKey)));
  });
});

test("a newly listed origin is refused by an isolate only until it asks again", async () => {
  const { id } = await production.tenant();
  const Origin = "https://new.example";
  const isRefused = async () => (await send("OPTIONS", "/v1/session", { Origin })).status === 403;
  await expectLife(LIMITS.policyRecheckMs, async () => {
    await isRefused();
    await tenantOf(env, id).changeSettings("test", { allowedOrigins: [Origin] });
    return isRefused;
  });
});

test.each([
  ["conversation", (env, tenant) => userOf(env, { tenant, user: "ada" })],
  ["member", tenantOf],
])("the deletion of a %s is taken up again after each failure, in its time", async (kind, find) => {
  const start = stopClock();
  const tenant = await production.tenant();
  const ada = await tenant.user("ada");
  const { id } = await newConversation(ada);
  vi.spyOn(Documents.prototype, "deleteAll").mockRejectedValue(new Error("outage"));
  const object = find(env, tenant.id);
  const dueAt = () => runInDurableObject(object, (_, { storage }) => storage.getAlarm());

  if (kind === "member") await send("DELETE", "/v1/tenant/members/ada", tenant.key);
  else await send("DELETE", `/v1/conversations/${id}`, ada);
  for (let failures = 1; failures <= 10; failures++) {
    expect(await dueAt()).toBe(start + failures * LIMITS.resumeDeletionMs);
    vi.setSystemTime(await dueAt());
    await expect(runDurableObjectAlarm(object)).rejects.toThrow("outage");
  }
});

test("a tenant with a retention is swept again and again, each time after the same wait", async () => {
  const { id, key } = await production.tenant();
  const tenant = tenantOf(env, id);
  let now = stopClock();
  await send("PATCH", "/v1/tenant/settings", key, { retentionDays: 30 });
  for (let sweeps = 0; sweeps < 10; sweeps++) {
    await runDurableObjectAlarm(tenant);
    now += LIMITS.sweepMs;
    expect(await runInDurableObject(tenant, (_, { storage }) => storage.getAlarm())).toBe(now);
    vi.setSystemTime(now);
  }
});
