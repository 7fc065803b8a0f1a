import { readFile } from "node:fs/promises";
import { apiOf } from "../../support/api.ts";
import { ADMIN_TOKEN, bearer, createTenant } from "../../support/tenants.ts";
import { useChatPage } from "../chat/chat-page.ts";

/** The chat's page, on a service that asks everyone to sign in. */
export function useConsolePage() {
  const chat = useChatPage({ vars: { ADMIN_TOKEN } });
  const as = (token) => apiOf(chat.service, bearer(token));
  const dialog = () => chat.page.getByRole("dialog");

  const open = (path) => chat.page.goto(new URL(path, chat.service.url).href);

  async function accept(link) {
    await open(link);
    await chat.button("Sign in").click();
    await chat.composer().waitFor();
  }

  /** A new tenant, with the API as its key and a way to sign in to it. */
  async function newTenant(name) {
    const { id, admin, invite } = await createTenant(chat.service, { name });
    return {
      id,
      api: admin,
      signIn: async (user, role = "admin") => accept(await invite(user, role)),
    };
  }

  /** Presses a button, fills in the dialog that it opens, and goes ahead. */
  async function confirm(button, verb, fields = {}) {
    await chat.button(button).click();
    for (const [label, value] of Object.entries(fields)) {
      await dialog().getByLabel(label, { exact: true }).fill(value);
    }
    await dialog().getByRole("button", { name: verb, exact: true }).click();
  }

  async function signInAsOperator(token = ADMIN_TOKEN) {
    await open("/operator");
    await chat.page.getByLabel("Admin token").fill(token);
    await chat.button("Sign in").click();
  }

  async function download(name) {
    const started = chat.page.waitForEvent("download");
    await link(name).click();
    return readFile(await (await started).path(), "utf8");
  }

  async function save() {
    await chat.button("Save").click();
    await shows("Saved.");
  }

  const link = (name) => chat.page.getByRole("link", { name, exact: true });
  const field = (label) => chat.page.getByLabel(label, { exact: true });
  const openMenu = () => chat.page.getByRole("button", { name: "Account" }).click();
  const shows = (text) => chat.page.getByText(text).first().waitFor();
  const secret = () => chat.page.locator(".shown-once input").inputValue();

  return {
    ...{ chat, as, newTenant, signInAsOperator, accept },
    ...{ open, openMenu, confirm, save, download, link, field, shows, secret },
  };
}
