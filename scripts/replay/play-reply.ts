import { join } from "node:path";
import type { Browser, Page, Request } from "playwright-core";
import { askInApp } from "../browser.ts";
import { call, text } from "../scripted-model/reply.ts";
import { newConversation } from "../server/ask.ts";
import type { ScratchService } from "../server/scratch.ts";
import type { RecordedReply } from "./recordings.ts";

export const THEMES = ["light", "dark"] as const;

const TURN_MS = 90_000;
/** For entrance animations, and for errors that come soon after the first render. */
const SETTLE_MS = 600;

export interface Outcome {
  name: string;
  /** What the browser reported of the widgets, and whatever kept the reply from playing. */
  errors: string[];
  repairs: number;
  thirdPartyRequests: string[];
  /** How many widgets were photographed. */
  widgets: number;
}

export const screenshotName = (name: string, widget: number, theme: string): string =>
  `${name}-${widget + 1}-${theme}.png`;

/** Types the prompt into the app, has the model give the reply, and photographs its widgets. */
export async function playReply(
  { name, prompt, parts }: RecordedReply,
  { service, browser, folder }: { service: ScratchService; browser: Browser; folder: string },
): Promise<Outcome> {
  const outcome: Outcome = { name, errors: [], repairs: 0, thirdPartyRequests: [], widgets: 0 };
  const blocks = parts.map((part) =>
    typeof part === "string" ? text(part) : call("show_widget", part),
  );
  service.model.reset();
  service.model.enqueue(blocks, [text("That is the end of the recording.")]);

  const conversation = await newConversation(service.url);
  const page = await browser.newPage({ viewport: { width: 1100, height: 1400 } });
  watchRequests(page, outcome);
  try {
    const answer = await askInApp(page, conversation.page, prompt);
    await answer.waitFor({ timeout: TURN_MS });
    const [turn] = (await conversation.read()).turns;
    if (turn?.error) outcome.errors.push(turn.error.message);
    outcome.repairs = turn?.parts.filter((part) => "broken" in part && part.broken).length ?? 0;

    for (const card of await page.locator(".card").all()) {
      for (const colorScheme of THEMES) {
        await page.emulateMedia({ colorScheme });
        await card.scrollIntoViewIfNeeded();
        await page.waitForTimeout(SETTLE_MS);
        const path = join(folder, screenshotName(name, outcome.widgets, colorScheme));
        await card.screenshot({ path });
      }
      outcome.widgets++;
    }
  } catch (error) {
    outcome.errors.push(`The replay failed: ${(error as Error).message.split("\n")[0]}`);
  } finally {
    await page.close();
  }
  outcome.errors.push(...service.model.refusals);
  return outcome;
}

function watchRequests(page: Page, outcome: Outcome): void {
  page.on("request", (request) => {
    if (request.url().endsWith("/reports")) outcome.errors.push(...request.postDataJSON().errors);
  });
  const onSettled = (request: Request) => {
    const { protocol, hostname } = new URL(request.url());
    const outside = protocol.startsWith("http") && !/(^|\.)localhost$/.test(hostname);
    // A request that the CSP blocked never left, and is among the widget's errors.
    if (outside && request.failure()?.errorText !== "csp") {
      outcome.thirdPartyRequests.push(request.url());
    }
  };
  page.on("requestfinished", onSettled).on("requestfailed", onSettled);
}
