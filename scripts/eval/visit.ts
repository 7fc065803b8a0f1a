import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import type { Conversation, Part, Turn } from "../../src/protocol/conversation.ts";
import type { RenderReport } from "../../src/protocol/requests.ts";
import { askInApp } from "../browser.ts";
import { newConversation } from "../server/ask.ts";
import { formsOf } from "./forms.ts";
import { Piece, type Question, type Result } from "./records.ts";

const TURN_MS = 10 * 60_000;
/** For entrance animations to end. */
const SETTLE_MS = 400;

export interface Venue {
  url: string;
  browser: Browser;
  /** Where screenshots go. */
  folder: string;
}

export type Visit = Omit<Result, "reply"> & { pieces: Piece[]; faults: string[] };

/** Asks a question in the app, as a user would, and looks at the answer. */
export async function visit(
  { id, text }: Question,
  { url, browser, folder }: Venue,
): Promise<Visit> {
  const conversation = await newConversation(url);
  await using page = await browser.newPage({ viewport: { width: 1100, height: 2000 } });
  const reportOn = watchReports(page);
  const view = await askInApp(page, conversation.page, text);
  await view.waitFor({ timeout: TURN_MS }).catch(async () => {
    await page.getByRole("button", { name: "Stop" }).click();
    await view.waitFor();
  });

  const answer = await conversation.read();
  const parts = lastingParts(answer);
  const errors: string[] = [];
  for (const part of parts) {
    if (part.type !== "widget" || part.status !== "ready") continue;
    const report = await reportOn(part.id);
    errors.push(...(report?.errors ?? [`${part.title} never rendered.`]));
  }
  await page.waitForTimeout(SETTLE_MS);
  const screenshot = `${id}.png`;
  await view.screenshot({ path: join(folder, screenshot) });

  const widgets = `${url}/v1/conversations/${answer.id}/widgets`;
  const pieces = await Promise.all(parts.filter(isSound).map((part) => pieceOf(part, widgets)));
  const faults = answer.turns.flatMap(faultsOf);
  return { pieces, faults, errors, forms: await formsOf(view, pieces), screenshot };
}

/** The server does not wait long for a slow widget's report, so it may come after the turn. */
function watchReports(page: Page): (call: string) => Promise<RenderReport | undefined> {
  const reports = new Map<string, RenderReport>();
  page.on("request", (request) => {
    if (!request.url().endsWith("/reports")) return;
    const report = request.postDataJSON();
    reports.set(report.call, report);
  });
  return async (call) => {
    // A time-out means that the widget never rendered, which the caller reports.
    if (!reports.has(call)) await page.waitForRequest(() => reports.has(call)).catch(() => {});
    return reports.get(call);
  };
}

/** Without the versions that a repair replaced. */
function lastingParts({ turns, widgets }: Conversation): Part[] {
  return turns
    .flatMap(({ parts }) => parts)
    .filter(
      (part) =>
        !("version" in part) ||
        widgets.some(({ id, version }) => id === part.widget && version === part.version),
    );
}

const isSound = (part: Part): boolean => part.type === "text" || part.status === "ready";

function faultsOf({ status, error, parts }: Turn): string[] {
  const unsound = parts.filter((part) => !isSound(part));
  const faults = unsound.map(({ type }) => `A ${type} is invalid or unfinished.`);
  return status === "done" ? faults : [error?.message ?? "The turn took too long.", ...faults];
}

async function pieceOf(part: Part, widgets: string): Promise<Piece> {
  const version = "widget" in part && (await (await fetch(`${widgets}/${part.widget}`)).json());
  return Piece.parse({ ...part, ...version });
}
