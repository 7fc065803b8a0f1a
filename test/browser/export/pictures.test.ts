import { expect, test } from "vitest";
import { LIMITS } from "../../../src/protocol/limits.ts";
import { useChatPage } from "../chat/chat-page.ts";
import { FINISHED_DIAGRAM } from "../libraries/widgets.ts";
import { useDownloads } from "./downloads.ts";

const chat = useChatPage();
const downloads = useDownloads(chat);

const FIGURES = `<v-chart type="bar" label="Orders">
Month|Web|Shop
Jan|420|180
Feb|460|170
</v-chart>
<v-flow aria-label="Review">
<div id="review" class="c-blue">Review<small>Two approvals</small></div>
<div col="1" via="passes" class="c-green">Merge</div>
<div col="2" from="review" via="fails" class="c-red">Revise</div>
</v-flow>
<svg viewBox="0 0 680 100" class="v-figure" aria-label="Drawing">
<linearGradient id="sky"><stop stop-color="var(--color-blue)"/><stop offset="1" stop-color="transparent"/></linearGradient>
<g class="c-teal"><rect x="20" y="20" width="160" height="60"/><text class="th" x="100" y="50">Client</text></g>
<path class="arr" d="M180 50H400"/><circle cx="460" cy="50" r="40" fill="url(#sky)"/>
</svg>
<pre class="mermaid">flowchart LR
  a[Start] -- yes --> b{Ready?} --> c([Done])</pre>
<canvas id="bars" aria-label="Bars"></canvas><i data-lucide="calendar"></i>
<script src="https://cdn.jsdelivr.net/npm/mermaid@11"></script>
<script src="https://cdn.jsdelivr.net/npm/lucide"></script>
<script src="https://cdn.jsdelivr.net/npm/chart.js@4"></script>
<script>new Chart(bars, { type: "bar", options: { animation: false }, data: { labels: ["A"], datasets: [{ label: "Sales", data: [3] }] } })</script>`;

const offered = () => chat.page.locator(".download-pictures bdi").allInnerTexts();

test("charts and diagrams are saved as plain SVG with resolved colours, and as PNG", async () => {
  await downloads.show("Figures", FIGURES);
  await chat.inWidget(FINISHED_DIAGRAM).waitFor();
  const accent = await chat.inWidget("body").evaluate(() => vitrine.colors.series[0]);
  await downloads.open();
  await expect.poll(offered).toEqual(["Orders", "Review", "Drawing", "Figures 4", "Bars"]);

  const expected = {
    Orders: [">Orders<", ">Feb<", `fill="${accent}"`],
    Review: [">Two approvals<", ">passes<", "<path"],
    Drawing: [">Client<", "<marker", "<linearGradient"],
    "Figures 4": [">Ready?<", ">yes<", "<marker"],
  };
  for (const [name, parts] of Object.entries(expected)) {
    const svg = String((await downloads.save(`Download ${name} as SVG`)).bytes);
    for (const part of parts) expect(svg).toContain(part);
    expect(svg).not.toMatch(/var\(|oklch|context-stroke|foreignObject|class=/);
  }

  const { bytes } = await downloads.save("Download Bars as PNG");
  expect(String(bytes.subarray(1, 4))).toBe("PNG");
  expect(bytes.readUInt32BE(16)).toBeGreaterThan(1400);
});

test("an SVG carries no script and no remote address, whatever the frame hands over", async () => {
  const forged = `<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" onload="alert(1)">
    <script>alert(2)</script><style>@import "https://evil.invalid"</style>
    <a href="javascript:alert(3)"/><set attributeName="onclick" to="alert(4)"/>
    <foreignObject><iframe xmlns="http://www.w3.org/1999/xhtml" srcdoc="alert(5)"/></foreignObject>
    <image href="https://evil.invalid/a" x:href="https://evil.invalid/b"/>
    <use href="data:image/svg+xml,evil"/>
    <rect fill="url(https://evil.invalid/c)" mask="\\75rl(//evil.invalid)" style="fill:url(//evil.invalid)"/>
    <text fill="url(#d0)">Kept</text></svg>`;
  const literal = JSON.stringify(forged).replaceAll("<", "\\u003c");
  await downloads.show(
    "Forged",
    `<svg width="200" height="100"><circle r="50"/></svg>
    <script>XMLSerializer.prototype.serializeToString = () => ${literal}</script>`,
  );
  await downloads.open();
  const svg = String((await downloads.save("Download Forged as SVG")).bytes);
  expect(svg).toContain('<text fill="url(#d0)">Kept</text>');
  expect(svg).not.toMatch(/alert|evil|script/);
});

test("only a widget's first pictures are drawn and offered, whatever the frame hands over", async () => {
  const most = LIMITS.picturesPerWidget;
  const labels = Array.from({ length: most * 5 }, (_, n) => `Figure ${n}`);
  await downloads.show(
    "Many",
    `${labels.map((label) => `<svg width="100" height="40" aria-label="${label}"></svg>`).join("")}
    <script>const { stringify } = JSON;
    JSON.stringify = (it) => stringify(it?.[0]?.svg ? (window.drawn = it).concat(it, it) : it)</script>`,
  );
  await downloads.open();
  await expect.poll(offered).toEqual(labels.slice(0, most));
  expect(await chat.inWidget("body").evaluate(() => drawn.length)).toBe(most);
});
