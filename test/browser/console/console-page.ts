import { readFile } from "node:fs/promises";
import { apiOf } from "../../support/api.ts";
import { useChatPage } from "../chat/chat-page.ts";

export const ADMIN_TOKEN = "an-operator-token-for-these-tests-only";

/** The chat's page, on a service that asks everyone to sign in. */
export function useConsolePage() {
  const chat = useChatPage({ vars: { ADMIN_TOKEN } });
  const as = (token) => apiOf(chat.service, { Authorization: `Bearer ${token}` });
  const dialog = () => chat.page.getByRole("dialog");

  const open = (path) => chat.page.goto(new URL(path, chat.service.url).href);

  async function accept(link) {
    await open(link);
    await chat.button("Sign in").click();
    await chat.composer().waitFor();
  }

  /** A new tenant, with the API as its key and a way to sign in to it. */
  async function newTenant(name) {
    const { id, apiKey } = await as(ADMIN_TOKEN).json("POST", "/v1/admin/tenants", { name });
    const api = as(apiKey);
    const signIn = async (user, role = "admin") =>
      accept((await api.json("POST", "/v1/tenant/invitations", { user, role })).url);
    return { id, api, signIn };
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

  const link = (name) => chat.page.getByRole("link", { name, exact: true });
  const shows = (text) => chat.page.getByText(text).first().waitFor();
  const secret = () => chat.page.locator(".shown-once input").inputValue();

  return {
    chat,
    as,
    open,
    accept,
    newTenant,
    confirm,
    signInAsOperator,
    download,
    link,
    shows,
    secret,
  };
}
