import { beforeAll, expect, test } from "vitest";
import { useService } from "../../support/api.ts";
import { startProvider } from "../../support/oidc-provider.ts";
import { ADMIN_TOKEN, createTenant } from "../../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });
const acme = {};
const settings = {};

beforeAll(async () => {
  Object.assign(acme, await createTenant(service));
  const { redirectUri } = await acme.admin.json("GET", "/v1/tenant/oidc");
  const provider = await startProvider(redirectUri);
  Object.assign(settings, provider.settings);
  return provider.close;
});

const configure = (more?) => acme.admin.send("PUT", "/v1/tenant/oidc", { ...settings, ...more });

/** As much of a browser as signing in takes: one request at a time, and cookies. */
function newBrowser() {
  const jar = new Map();
  return async (url, form?) => {
    const response = await service.fetch(url, {
      redirect: "manual",
      headers: { Cookie: [...jar.values()].join("; ") },
      ...(form && { method: "POST", body: new URLSearchParams(form) }),
    });
    for (const cookie of response.headers.getSetCookie()) {
      jar.set(cookie.split("=")[0], cookie.split(";")[0]);
    }
    return response;
  };
}

/** Fills in the provider's login and consent forms, and returns the address that it sends back to. */
async function callbackFor(visit, login) {
  let url = new URL(`/v1/auth/oidc/${acme.id}`, service.url);
  const prompts = ["login", "consent"];
  while (!url.pathname.endsWith("/callback")) {
    const isForm = url.pathname.startsWith("/interaction");
    const response = await visit(url, isForm && { prompt: prompts.shift(), login });
    url = new URL(response.headers.get("Location"), url);
    expect(url.pathname).not.toBe("/sign-in");
  }
  return url;
}

/** The user that the browser is signed in as, or the sign-in page's error. */
async function finish(visit, callback) {
  const next = new URL((await visit(callback)).headers.get("Location"), service.url);
  const { user } = await (await visit("/v1/session")).json();
  return { user, error: next.searchParams.get("error") ?? undefined };
}

async function signIn(login) {
  const visit = newBrowser();
  return finish(visit, await callbackFor(visit, login));
}

test("by default only members get in, under their verified address", async () => {
  expect(await (await configure()).text()).not.toContain(settings.clientSecret);
  await acme.invite("ada@acme.example");
  await acme.invite("unverified@acme.example");
  expect(await signIn("Ada@acme.example")).toEqual({ user: "ada@acme.example" });
  expect(await signIn("stranger@acme.example")).toEqual({ error: "not_a_member" });
  expect(await signIn("unverified@acme.example")).toEqual({ error: "not_a_member" });
});

test("a listed domain lets its people join, and no domain that only ends like it", async () => {
  await configure({ domains: ["acme.example"] });
  expect(await signIn("bob@acme.example")).toEqual({ user: "bob@acme.example" });
  expect(await signIn("bob@notacme.example")).toEqual({ error: "not_a_member" });
});

test("a provider with no verified addresses can name its people by subject", async () => {
  await configure({ userClaim: "sub", anyone: true });
  expect(await signIn("unverified-7")).toEqual({ user: "unverified-7" });
});

test("the way back works only in the browser that set out", async () => {
  await configure({ anyone: true });
  const callback = await callbackFor(newBrowser(), "eve@acme.example");
  const other = newBrowser();
  expect(await finish(other, callback)).toEqual({ error: "failed" });
  await other(`/v1/auth/oidc/${acme.id}`);
  expect(await finish(other, callback)).toEqual({ error: "failed" });
});

test("an issuer that is no provider is refused when it is set", async () => {
  expect((await configure({ issuer: `${settings.issuer}/elsewhere` })).status).toBe(400);
});

test("a tenant with no provider and an unknown one get the same answer", async () => {
  for (const tenant of [(await createTenant(service)).id, "unknown"]) {
    const response = await newBrowser()(`/v1/auth/oidc/${tenant}`);
    expect(response.headers.get("Location")).toBe(`/sign-in?tenant=${tenant}&error=not_configured`);
  }
});
