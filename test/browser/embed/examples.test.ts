import { expect, test } from "vitest";
import { gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { apiOf } from "../../support/api.ts";
import { bearer } from "../../support/tenants.ts";
import { useSites } from "./site.ts";

const { service, openSite } = useSites();

const BUTTON = `<button onclick="storage.set('asked', 'yes').then(() => sendPrompt('Tell me more'))">More</button>`;

test.for(["html", "react"])(
  "the %s example streams a widget, takes a click in it, and outlives its token",
  async (example) => {
    const site = await openSite(example, { env: { TOKEN_SECONDS: "4" } });
    const tokens = [];
    site.page.on("request", (request) => {
      const { authorization } = request.headers();
      if (authorization) tokens.push(authorization.replace("Bearer ", ""));
    });
    await site.page.goto(site.origin);

    const midway = gate();
    service.model.enqueue(
      [showWidget("Note", "<p>First half</p>", midway, BUTTON)],
      [text("Done.")],
    );
    await site.send("Show a note");
    const widget = site.widgetIn("vitrine-chat");
    await widget.getByText("First half").waitFor();
    midway.open();
    await site.turnEnds(1);

    const last = apiOf(service, bearer(tokens.at(-1)));
    await expect.poll(async () => (await last.send("GET", "/v1/session")).status).toBe(401);
    service.model.enqueue([text("There is more.")]);
    await widget.getByRole("button").click();
    await site.turnEnds(2);
    await site.page.getByText("There is more.").first().waitFor();

    expect(new Set(tokens).size).toBeGreaterThan(1);
    expect(await site.page.context().cookies()).toEqual([]);
    const names = (await site.heard()).map(({ name }) => name);
    expect(names.filter((name) => name !== "ready")).toEqual([
      "conversation",
      "turn-start",
      "widget",
      "turn-end",
      "turn-start",
      "turn-end",
    ]);
  },
);

test("a widget outside the chat shares its storage, follows an edit, and speaks through the page", async () => {
  const site = await openSite("react");
  await site.page.goto(site.origin);
  service.model.enqueue([showWidget("Note", BUTTON)], [text("Done.")]);
  await site.send("Show a note");
  await site.turnEnds(1);

  const reader = `<p></p><script>storage.get("asked").then(({ value }) => document.querySelector("p").append("Asked: " + value))</script>`;
  service.model.enqueue([showWidget("Note", reader)], [text("Done.")]);
  await site.widgetIn("vitrine-widget").getByRole("button").click();
  await site.turnEnds(2);
  expect(JSON.stringify(service.model.requests.at(-1))).toContain("Tell me more");
  await site.widgetIn("vitrine-widget").getByText("Asked: yes").waitFor();
});

test("an origin that the tenant has not listed is refused, until it is listed", async () => {
  const site = await openSite("html", { listed: false });
  await site.page.goto(site.origin);
  await site.page.getByRole("alert").waitFor();
  expect(await site.composer.count()).toBe(0);
  expect(await site.heard()).toEqual([
    { name: "error", detail: { message: expect.stringContaining("lists this page's origin") } },
  ]);

  await site.tenant.settings({ allowedOrigins: [site.origin] });
  await site.page.getByRole("button", { name: "Try again" }).click();
  await site.composer.waitFor();
});
