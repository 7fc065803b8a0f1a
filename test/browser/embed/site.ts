import { spawn } from "node:child_process";
import { once } from "node:events";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";
import { useService } from "../../support/api.ts";
import { openBrowser } from "../../support/browser.ts";
import { ADMIN_TOKEN, createTenant } from "../../support/tenants.ts";

/** One service and browser for the file. Each test gets a tenant, and an example on a third origin. */
export function useSites() {
  const service = useService({ vars: { ADMIN_TOKEN } });
  const shared = {};
  beforeAll(async () => Object.assign(shared, { browser: await openBrowser() }));
  afterAll(() => shared.browser.close());

  async function openSite(example, { listed = true, env = {} } = {}) {
    const tenant = await createTenant(service);
    const backend = spawn(process.execPath, [fromRoot("examples", example, "server.js")], {
      env: { VITRINE_URL: service.url, VITRINE_KEY: tenant.apiKey, PORT: "0", ...env },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const origin = String(await once(backend.stdout, "data")).trim();
    if (listed) await tenant.settings({ allowedOrigins: [origin] });

    const page = await shared.browser.newPage({ viewport: { width: 1280, height: 800 } });
    const thrown = [];
    page.on("pageerror", (error) => thrown.push(error.message));
    onTestFinished(async () => {
      backend.kill();
      await page.close();
      expect(thrown).toEqual([]);
    });
    await page.addInitScript(() => {
      window.heard = [];
      for (const name of ["ready", "error", "conversation", "turn-start", "turn-end", "widget"]) {
        addEventListener(`vitrine-${name}`, ({ detail }) => heard.push({ name, detail }));
      }
    });

    const composer = page.getByRole("textbox", { name: "Message" });
    return {
      tenant,
      origin,
      page,
      composer,
      heard: () => page.evaluate(() => heard),
      async send(text) {
        await composer.fill(text);
        await composer.press("Enter");
      },
      turnEnds: (number) =>
        page.locator(`.turn:nth-of-type(${number})[data-status=done]`).waitFor(),
      widgetIn: (element) =>
        page
          .locator(`${element} iframe`)
          .last()
          .contentFrame()
          .locator("iframe")
          .last()
          .contentFrame(),
    };
  }

  return { service, openSite };
}
