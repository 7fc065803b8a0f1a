import { expect, test } from "vitest";
import { showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { expectAccessible } from "../../support/accessibility.ts";
import { ADMIN_TOKEN } from "../../support/tenants.ts";
import { useConsolePage } from "./console-page.ts";

const { chat, as, newTenant, signInAsOperator, accept, ...pages } = useConsolePage();
const { open, openMenu, confirm, save, download, link, field, shows, secret } = pages;

/** Any CSS colour as red, green and blue from 0 to 255. It runs in a page. */
function rgbOf(element, property) {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.fillStyle = getComputedStyle(element)[property];
  context.fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data.slice(0, 3)];
}

test("a new tenant's admin signs in, sees a widget in its colours, and finds the cost", async () => {
  await signInAsOperator();
  await confirm("New tenant", "Create", { Name: "Acme", "Monthly budget, in dollars": "40" });
  const backend = as(await secret());
  await link("Acme").click();
  await confirm("Invite", "Make link", { User: "owner@example.com" });
  await accept(await secret());
  await expect.poll(() => chat.page.title()).toBe("Acme");

  await openMenu();
  await link("Console").click();
  await shows("Nothing was used in this period.");
  await link("Settings").click();
  await field("Use our own colour").check();
  await field("Brand colour").fill("#0f5f59");
  await field("Use another in the dark theme").check();
  await field("Dark theme colour").fill("#f0b8d0");
  await save();

  await link("Back to chat").click();
  const code = '<p style="color: var(--color-accent)">Ours</p>';
  await chat.ask("Show it", [showWidget("Brand", code)], [text("Done.")]);
  const inWidget = () => chat.inWidget("p").evaluate(rgbOf, "color");
  await expect.poll(inWidget).toEqual([0x0f, 0x5f, 0x59]);
  expect(await chat.page.locator(".mark").evaluate(rgbOf, "backgroundColor")).toEqual([15, 95, 89]);
  await chat.page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(inWidget).toEqual([0xf0, 0xb8, 0xd0]);

  const usage = async () => (await backend.json("GET", "/v1/tenant/usage")).total;
  await expect.poll(usage).toMatchObject({ turns: 1 });
  const cost = (await usage()).costMicros / 1e6;
  await open("/console");
  const row = chat.page.locator(".records tr", { hasText: "owner@example.com" });
  const shown = Number((await row.locator("[data-heading=Cost]").innerText()).slice(1));
  expect(shown).toBeGreaterThan(0);
  expect(Math.abs(shown - cost)).toBeLessThanOrEqual(0.005);
  await chat.page.getByRole("img", { name: "Cost by day" }).waitFor();
  await shows("of $40.00");
  expect(await download("Export CSV")).toContain(`owner@example.com,${cost.toFixed(6)}`);
});

test("names stay text on every page and in exports, and each page is accessible", async () => {
  const name = '=1+1 <img src=x> "/?#&amp;';
  const tenant = await newTenant(name);
  await tenant.api.send("POST", "/v1/tenant/keys", { name });
  await open((await tenant.api.json("POST", "/v1/tenant/invitations", { user: name })).url);
  const check = async (text = name) => {
    await chat.page.locator("main").getByText(text).first().waitFor();
    expect(await chat.page.locator("img[src=x]").count()).toBe(0);
    await expectAccessible(chat.page);
  };
  await check();
  await tenant.signIn(name);
  await chat.ask("Hello", [text("Hello.")]);

  for (const section of ["members", "keys", "audit", "usage"]) {
    await open(`/console/${section}`);
    await check();
    if (!["audit", "usage"].includes(section)) continue;
    const csv = await download("Export CSV");
    expect(csv).toContain(`"'${name.replace('"', '""')}"`);
    expect(csv).not.toMatch(/(^|,)"?=/m);
  }
  await open("/console/settings");
  expect(await field("Name").inputValue()).toBe(name);
  await check("Allowed origins");
  await open("/console/sso");
  await check("Issuer URL");
  await openMenu();
  expect(JSON.parse(await download("Export my data")).user).toBe(name);

  await signInAsOperator();
  await check();
  await link(name).click();
  await chat.page.getByRole("img", { name: "Cost by user" }).waitFor();
  await chat.button("Delete").click();
  await check();
}, 120_000);

test("text in the accent colour is legible in both themes, whatever the brand", async () => {
  await shows("Sign in as the operator");
  const worst = await chat.page.evaluate(() => {
    const probe = document.body.appendChild(document.createElement("p"));
    const context = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    const luminance = (variable) => {
      probe.style.color = `var(${variable})`;
      context.fillStyle = getComputedStyle(probe).color;
      context.fillRect(0, 0, 1, 1);
      const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map((byte) =>
        byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const levels = [..."0369cf"];
    const brands = levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `#${r}${g}${b}`)));
    const { style } = document.documentElement;
    const pairs = ["light", "dark"].flatMap((scheme) =>
      brands.flatMap((brand) => {
        style.colorScheme = scheme;
        style.setProperty("--brand", brand);
        return ["--color-on-accent", "--color-surface", "--color-accent-light"].map((ground) => {
          const ratio = luminance("--color-accent") / luminance(ground);
          return { scheme, brand, ground, contrast: Math.max(ratio, 1 / ratio) };
        });
      }),
    );
    return pairs.sort((a, b) => a.contrast - b.contrast)[0];
  });
  expect(worst.contrast, JSON.stringify(worst)).toBeGreaterThanOrEqual(4.5);
});

test("an admin makes and revokes a key, and invites, promotes and removes a member", async () => {
  const tenant = await newTenant("Acme");
  await tenant.signIn("owner");
  await open("/console/keys");
  await confirm("New key", "Create", { Name: "Staging" });
  const key = await secret();
  const status = async () => (await as(key).send("GET", "/v1/session")).status;
  expect(await status()).toBe(200);
  await chat.button("Done").click();
  expect(await chat.page.content()).not.toContain(key);
  await confirm("Revoke Staging", "Revoke for good");
  await expect.poll(status).toBe(401);
  await chat.page.locator(".console:focus").waitFor();

  const roles = async () =>
    (await tenant.api.json("GET", "/v1/tenant/members")).members.map((m) => `${m.user} ${m.role}`);
  await link("Members").click();
  await confirm("Invite", "Make link", { User: "a/b?c" });
  const invitation = await secret();
  await chat.button("Change role of a/b?c").click();
  await field("Role").selectOption("admin");
  await chat.button("Save").click();
  await expect.poll(roles).toContain("a/b?c admin");
  await confirm("Remove a/b?c", "Remove for good");
  await expect.poll(roles).toEqual(["owner admin"]);
  await open(invitation);
  await shows("This link cannot be used");
});

test("settings keep what was typed when refused, and ask before deleting anything", async () => {
  const tenant = await newTenant("Acme");
  const saved = () => tenant.api.json("GET", "/v1/tenant/settings");
  await tenant.signIn("owner");
  await chat.page.route("**/v1/tenant/models", (route) => route.abort(), { times: 1 });
  await open("/console/settings");
  await chat.button("Try again").click();

  await field("Extra instructions").fill("Be brief.");
  await field("Visuals").selectOption("widgets");
  await field("Allowed origins").fill("example.com");
  await chat.button("Save").click();
  await shows("must be an origin");
  await field("Allowed origins").fill("https://example.com");
  await tenant.api.send("PATCH", "/v1/tenant/settings", { web: true });
  await save();
  expect(await saved()).toMatchObject({
    instructions: "Be brief.",
    mode: "widgets",
    allowedOrigins: ["https://example.com"],
    web: true,
  });

  await field("Delete conversations after this many days").fill("30");
  await confirm("Save", "Cancel");
  expect((await saved()).retentionDays).toBeNull();
  await confirm("Save", "Save and delete");
  await expect.poll(saved).toMatchObject({ retentionDays: 30 });
});

test("the operator changes a budget, suspends a tenant, and deletes it by its name", async () => {
  const tenant = await newTenant("Doomed");
  const read = () => as(ADMIN_TOKEN).json("GET", `/v1/admin/tenants/${tenant.id}`);
  await tenant.signIn("owner");
  await signInAsOperator("not-the-token");
  await chat.page.getByRole("alert").waitFor();
  await signInAsOperator();
  await link("Doomed").click();
  await field("Monthly budget, in dollars").fill("12.5");
  await field("Storage, in GB").fill("0.5");
  await save();
  expect(await read()).toMatchObject({ monthlyBudgetUsd: 12.5, storedBytes: 2 ** 29 });

  await field("Turns at once").fill("7");
  await confirm("Suspend", "Suspend");
  await chat.button("Resume").waitFor();
  await shows("Not saved yet.");
  await open("/");
  await shows("suspended");
  await open(`/operator/${tenant.id}`);
  await confirm("Delete", "Delete for good", { "Type its name to confirm": "Doom" });
  await shows("not this tenant’s name");
  await field("Type its name to confirm").fill("Doomed");
  await chat.page.keyboard.press("Enter");
  await expect.poll(read).toMatchObject({ error: { code: "not_found" } });
});

test("a long log is shown a page at a time, and exported whole", async () => {
  const tenant = await newTenant("Busy");
  const rename = (_, i) => tenant.api.send("PATCH", "/v1/tenant/settings", { name: `Name ${i}` });
  await Promise.all(Array.from({ length: LIMITS.rowsPerPage + 5 }, rename));
  await tenant.signIn("owner");
  await open("/console/audit");
  await chat.button("Show more").click();
  await shows("Tenant created");
  await shows("name: Name 104");
  const rows = await chat.page.locator(".records tbody tr").count();
  expect(rows).toBeGreaterThan(LIMITS.rowsPerPage);
  expect((await download("Export CSV")).trim().split("\n")).toHaveLength(rows + 1);
});

test("a member beyond the first page, and a tenant, are found by a part of the name", async () => {
  const tenant = await newTenant("Crowded");
  await newTenant("Another");
  const admit = (user) => tenant.api.send("POST", "/v1/tokens", { user });
  await Promise.all(Array.from({ length: LIMITS.rowsPerPage }, (_, i) => admit(`member ${i}`)));
  await admit("Zoe+100%@example.com");
  await tenant.api.send("PATCH", "/v1/tenant/settings", { brand: { light: "#b91c1c" } });
  await tenant.signIn("owner");
  const names = () => chat.page.locator(".records td:first-child").allTextContents();
  await open("/console/members");
  const secondPage = Promise.withResolvers();
  await chat.page.route(/cursor=/, (route) => secondPage.resolve(route), { times: 1 });
  await chat.button("Show more").click();
  await field("Find someone").fill("zoe+100%");
  await expect.poll(names).toEqual(["Zoe+100%@example.com"]);

  // The rest of the whole list comes late, and must not join what was found.
  const arrived = chat.page.waitForEvent("requestfinished", (late) => /cursor=/.test(late.url()));
  await (await secondPage.promise).continue();
  await arrived;
  await chat.painted();
  expect(await names()).toEqual(["Zoe+100%@example.com"]);

  await signInAsOperator();
  await field("Find a tenant").fill("crowd");
  await expect.poll(names).toEqual(["Crowded"]);
  expect(await chat.page.locator("html").getAttribute("style")).not.toContain("#b91c1c");
});
