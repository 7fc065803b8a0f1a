import { expect, onTestFinished, test } from "vitest";
import { text } from "../../../scripts/scripted-model/reply.ts";
import { expectAccessible } from "../../support/accessibility.ts";
import { startProvider } from "../../support/oidc-provider.ts";
import { useConsolePage } from "./console-page.ts";

const { chat, newTenant, open, openMenu, confirm, save, link, field, shows } = useConsolePage();

test("an admin sets up single sign-on, and a colleague comes in by it", async () => {
  const tenant = await newTenant("Acme");
  await tenant.signIn("owner");
  await open("/console/sso");
  const provider = await startProvider(await chat.page.locator(".copyable code").innerText());
  onTestFinished(provider.close);
  await field("Issuer URL").fill(provider.settings.issuer);
  await field("Client ID").fill(provider.settings.clientId);
  await field("Client secret").fill(provider.settings.clientSecret);
  await field("Email domains that may join").fill("acme.example");
  await save();
  await openMenu();
  await confirm("Sign out", "Sign out");

  await chat.button("Continue with single sign-on").click();
  await chat.page.locator("[name=login]").fill("colleague@acme.example");
  await chat.page.locator("[name=password]").fill("any");
  await chat.button("Sign-in").click();
  await chat.button("Continue").click();
  await chat.button("Account: colleague@acme.example").waitFor();
});

test("an ended session keeps the draft and the unsent message, for that user alone", async () => {
  const tenant = await newTenant("Acme");
  await tenant.signIn("first", "member");
  await chat.ask("Hello", [text("Hello.")]);
  const place = chat.page.url();
  const held = Promise.withResolvers();
  await chat.page.route("**/turns*", (route) => held.promise.then(() => route.continue()));
  await chat.send("Too late");
  await chat.composer().fill("Half a thought");
  await chat.painted();
  await chat.page.context().clearCookies();
  const refused = chat.page.waitForResponse("**/turns*");
  held.resolve();
  expect((await refused).status()).toBe(401);
  await shows("Your session has ended");
  await expectAccessible(chat.page);
  await chat.button("Continue with single sign-on").click();
  await shows("has no single sign-on");

  await tenant.signIn("first", "member");
  expect(chat.page.url()).toBe(place);
  await expect.poll(() => chat.composer().inputValue()).toBe("Half a thought");
  await chat.button("Send again").click();
  await chat.turnEnds(2);

  await link("New conversation").click();
  await chat.composer().fill("Private");
  await chat.painted();
  await tenant.signIn("second", "member");
  expect(await chat.composer().inputValue()).toBe("");
  await chat.composer().fill("Forget me");
  await chat.painted();
  await open("/console");
  await shows("The console is for admins.");
  await openMenu();
  await confirm("Sign out", "Sign out");
  await shows("Sign in to Acme");
  const kept = await chat.page.evaluate(() => JSON.stringify(localStorage));
  expect(kept).not.toMatch(/Forget me|second/);
});
