import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { expect } from "vitest";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8");

/** axe finds nothing and nothing overflows, on a light desktop and then on a dark phone. */
export async function expectAccessible(page) {
  if (await page.evaluate(() => !window.axe)) await page.evaluate(AXE);
  const before = page.viewportSize();
  for (const [colorScheme, width] of [
    ["light", 1280],
    ["dark", 360],
  ]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const { violations } = await page.evaluate(() => axe.run({ iframes: false }));
    expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    const overflowing = await page.evaluate(() =>
      [...document.querySelectorAll("html, .console")].some((e) => e.scrollWidth > e.clientWidth),
    );
    expect(overflowing).toBe(false);
  }
  await page.setViewportSize(before);
}
