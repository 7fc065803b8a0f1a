import type { Browser, Page } from "playwright-core";
import { showWidget, text } from "../scripts/scripted-model/reply.ts";
import { type ScratchOptions, startScratchService } from "../scripts/server/scratch.ts";
import { bearer, type Client, clientOf } from "./client.ts";
import { cpuMsOf, medians } from "./measure.ts";

const ADMIN_TOKEN = "the operator's token in the benchmarks";
const USER = "reader";

/** Every limit is checked as usual, but one user stands in for a crowd. */
const ALLOWANCE = {
  monthlyBudgetUsd: 100_000,
  userDailyBudgetUsd: 100_000,
  turnsAtOnce: 10_000,
  userTurnsAtOnce: 10_000,
  userRequestsPerMinute: 1_000_000,
};

export type Product = Awaited<ReturnType<typeof startProduct>>;

/** Vitrine as it is deployed, with identity, budgets and persistence on, and a user with a token. */
export async function startProduct(options: ScratchOptions = {}) {
  const service = await startScratchService({
    ...options,
    model: { record: false, ...options.model },
    vars: { ADMIN_TOKEN, ...options.vars },
  });
  const { admin, token, user } = await enrol(service.url);
  const cpuMs = () => cpuMsOf(service.pid());

  /** The time that `work` takes, and workerd's CPU meanwhile. */
  async function costOf(work: () => Promise<unknown>) {
    const [began, spent] = [performance.now(), cpuMs()];
    await work();
    return { ms: performance.now() - began, "CPU ms": cpuMs() - spent };
  }

  /** Has the model show a widget, and gives the widget's path in the API. */
  async function show(conversation: string, code: string): Promise<string> {
    service.model.enqueue([showWidget("Sample", code)], [text("Finished.")]);
    await user.text(`${conversation}/turns`, { text: "Show it." });
    return `${conversation}/widgets/${(await user.json(conversation)).widgets[0].id}`;
  }

  /** Gives the URL of a link to a new widget. */
  async function share(code: string): Promise<string> {
    const [, , , conversation, , widget] = (await show(await newConversation(user), code)).split(
      "/",
    );
    return (await user.json("/v1/shares", { conversation, widget })).url;
  }

  /** A page on which the user is signed in. */
  async function signIn(browser: Browser): Promise<Page> {
    const { url } = await admin.json("/v1/tenant/invitations", { user: USER });
    const page = await browser.newPage();
    const data = { token: new URL(url).hash.slice(1) };
    const headers = { Origin: service.url };
    await page.request.post(`${service.url}/v1/auth/join`, {
      data,
      headers,
      failOnStatusCode: true,
    });
    return page;
  }

  return {
    ...service,
    admin,
    token,
    user,
    costOf,
    usualCostOf: (work: () => Promise<unknown>) => medians(() => costOf(work)),
    show,
    share,
    signIn,
    [Symbol.asyncDispose]: service.stop,
  };
}

/** Makes a tenant and one user of it. */
export async function enrol(origin: string) {
  const operator = clientOf(origin, bearer(ADMIN_TOKEN));
  const { apiKey } = await operator.json("/v1/admin/tenants", { name: "Bench", ...ALLOWANCE });
  const admin = clientOf(origin, bearer(apiKey));
  const { token } = await admin.json("/v1/tokens", { user: USER });
  return { admin, token: token as string, user: clientOf(origin, bearer(token)) };
}

/** Gives the new conversation's path in the API. */
export async function newConversation(user: Client, model?: string): Promise<string> {
  return `/v1/conversations/${(await user.json("/v1/conversations", { model })).id}`;
}

export const pageOf = (product: Product, conversation: string): string =>
  product.url + conversation.replace("/v1/conversations/", "/c/");
