import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { afterEach, expect, test, vi } from "vitest";
import { directoryOf, tenantOf } from "../../src/durable/addresses.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { production, send } from "./production.ts";

afterEach(() => vi.useRealTimers());

/** `issue` gives a check of what it issued. */
async function expectLife(ms, issue) {
  const start = Math.ceil(Date.now() / 1000) * 1000;
  vi.setSystemTime(start);
  const works = await issue();
  const found = [];
  for (const age of [ms - 1000, ms + 1000, ms * 100]) {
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

test("a member's session lasts its time, and no longer", async () => {
  const tenant = await production.tenant();
  await expectLife(LIMITS.sessionSeconds * 1000, async () => {
    const ada = await tenant.cookie("ada");
    return async () => (await send("GET", "/v1/conversations", ada)).ok;
  });
});
