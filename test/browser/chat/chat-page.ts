import type { Browser } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, expect } from "vitest";
import { useService } from "../../support/api.ts";
import { openBrowser, widgetFrame } from "../../support/browser.ts";

/** A file for `pick`. */
export const csv = (name, contents) => ({
  name,
  mimeType: "text/csv",
  buffer: Buffer.from(contents),
});

/**
 * One service and browser for the file, and for each test a fresh visitor on the empty page.
 * A test fails if the app throws, or the model refuses a request.
 */
export function useChatPage(options?) {
  const service = useService(options);
  let browser: Browser;
  let thrown = [];

  const chat = {
    service,
    get model() {
      return service.model;
    },
    page: undefined,

    composer: (page = chat.page) => page.getByRole("textbox", { name: "Message" }),
    button: (name, page = chat.page) => page.getByRole("button", { name, exact: true }),
    prose: (page = chat.page) => page.locator(".prose").allInnerTexts(),
    messages: (page = chat.page) => page.locator(".turn .bubble").allInnerTexts(),
    cards: () => chat.page.locator(".card").evaluateAll((all) => all.map((c) => c.dataset.state)),

    /** An element inside the widget of a card. */
    inWidget: (selector, index = -1, page = chat.page) =>
      widgetFrame(page, index).locator(selector),

    /** Awaits that element's text. A short try lets it look again when the frame is replaced. */
    shows: (selector, index?) =>
      expect.poll(() => chat.inWidget(selector, index).textContent({ timeout: 2000 })),

    async send(text, page = chat.page) {
      await chat.composer(page).fill(text);
      await chat.composer(page).press("Enter");
    },

    /** Presses a button that asks for files, and chooses these. */
    async pick(button, files) {
      const chooser = chat.page.waitForEvent("filechooser");
      await chat.button(button).click();
      await (await chooser).setFiles(files);
    },

    /** What the model was last told, by the user or by a tool. */
    lastSaid: () => JSON.stringify(chat.model.requests.at(-1).messages.at(-1).content),

    turnEnds: (number, status = "done", page = chat.page) =>
      page.locator(`.turn:nth-of-type(${number})[data-status=${status}]`).waitFor(),

    /** Sends a message, answers it with these replies, and waits for the turn to end. */
    async ask(text, ...replies) {
      const before = await chat.page.locator(".turn").count();
      chat.model.enqueue(...replies);
      await chat.send(text);
      await chat.turnEnds(before + 1);
    },

    distanceFromEnd: () =>
      chat.page
        .locator(".transcript")
        .evaluate((view) => Math.round(view.scrollHeight - view.clientHeight - view.scrollTop)),

    /** Lets what has happened so far be painted. */
    painted: () =>
      chat.page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      ),
  };

  beforeAll(async () => {
    browser = await openBrowser();
  });
  afterAll(() => browser.close());

  beforeEach(async () => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    thrown = [];
    context.on("weberror", (report) => {
      const { stack } = report.error();
      if (stack?.includes(`${chat.service.url}/build/`)) thrown.push(stack);
    });
    chat.page = await context.newPage();
    await chat.page.goto(chat.service.url);
  });
  afterEach(async () => {
    await using _ = chat.page.context();
    // A turn that outlived its test would take the replies that the next test gives the model.
    await chat.page.locator(".turn[data-status=running]").waitFor({ state: "detached" });
    expect(thrown).toEqual([]);
  });

  return chat;
}
