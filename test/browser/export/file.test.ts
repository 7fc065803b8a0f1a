import { expect, test } from "vitest";
import { expectAccessible } from "../../support/accessibility.ts";
import { useChatPage } from "../chat/chat-page.ts";
import { useDownloads } from "./downloads.ts";

const chat = useChatPage();
const downloads = useDownloads(chat);

const inFile = (selector) => chat.page.frameLocator("#stage iframe").locator(selector);
const shows = (selector, text) => expect.poll(() => inFile(selector).textContent()).toBe(text);
const notice = () => chat.page.locator("#notice").textContent();

async function exported(title, code) {
  await downloads.show(title, code);
  await downloads.open();
  return downloads.save("Download HTML");
}

const CUBE = `<p id="out">…</p><script type="module">
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
const renderer = new THREE.WebGLRenderer();
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera();
camera.position.z = 4;
new OrbitControls(camera, renderer.domElement);
const cube = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshNormalMaterial());
renderer.render(new THREE.Scene().add(cube), camera);
out.textContent = renderer.info.render.triangles + " triangles";
</script>`;

const BARS = `<p id="out">…</p><canvas id="bars"></canvas>
<script src="https://cdn.jsdelivr.net/npm/chart.js@4"></script><script>
const data = { labels: ["</" + "script>", "<!--"], datasets: [{ label: "Sales", data: [3, 5] }] };
out.textContent = new Chart(bars, { type: "bar", data }).getDatasetMeta(0).data.length + " bars";
</script>`;

const FORMULA = `<p id="out"></p><script src="https://cdn.jsdelivr.net/npm/katex"></script>
<script>katex.render("x^2", out)</script>`;

test("three.js, Chart.js and KaTeX widgets run from file:// with the server stopped", async () => {
  const cube = await exported("Cube", CUBE);
  const formula = await exported("Formula", FORMULA);
  const bars = await exported("Größe: a/b </title>", BARS);
  await chat.service.kill();
  await using _ = { [Symbol.asyncDispose]: () => chat.service.restart() };

  await chat.page.goto(cube.url);
  await shows("#out", "12 triangles");
  await chat.page.goto(formula.url);
  const font = () => inFile(".katex").evaluate((math) => getComputedStyle(math).fontFamily);
  await expect.poll(font).toContain("KaTeX_Main");
  await chat.page.goto(bars.url);
  await shows("#out", "2 bars");
  expect(await notice()).toBe("");
  expect([bars.name, await chat.page.title()]).toEqual([
    "Größe a b title.html",
    "Größe: a/b </title>",
  ]);
  const licences = await chat.page.locator("#licences").textContent();
  expect(licences).toMatch(/^chart\.js \d.*MIT/);
  expect(licences).not.toMatch(/^three /m);
});

const NOTES = `<p id="out">…</p><p id="votes">…</p><button id="add">Add</button>
<button ask="Why?" id="why">Why</button><button id="save" onclick="alert('Saved')">Save</button><script>
const read = () => storage.get("n").then(({ value }) => value, () => 0);
const draw = async () => (out.textContent = [await read(), localStorage.last ?? "never"].join(" "));
add.onclick = async () => {
  localStorage.last = "today";
  await vitrine.vote("best", "tea");
  await storage.set("n", (await read()) + 1);
  draw();
};
vitrine.tally("best", ({ totals }) => (votes.textContent = JSON.stringify(totals)));
draw();
</script>`;

test("a file keeps its storage and votes, and holds the owner's state only when asked", async () => {
  await downloads.show("Notes", NOTES);
  await chat.inWidget("#add").press("Enter");
  await expect.poll(() => chat.inWidget("#out").textContent()).toBe("1 today");
  await downloads.open();
  const empty = await downloads.save("Download HTML");
  const conversation = chat.page.url();

  await chat.page.goto(empty.url);
  await shows("#out", "0 never");
  await inFile("#add").click();
  await shows("#out", "1 today");
  await inFile("#add").click();
  await shows("#out", "2 today");
  await chat.page.reload();
  await shows("#out", "2 today");
  await shows("#votes", '{"tea":1}');
  await inFile("#why").click();
  await expect.poll(notice).toContain("works only in the chat");
  await expectAccessible(chat.page);
  await inFile("#save").click();
  await shows("[role=alert] p", "Saved");

  await chat.page.goto(conversation);
  await downloads.open();
  await chat.page.getByLabel("Include what it has saved").check();
  await chat.page.goto((await downloads.save("Download HTML")).url);
  await shows("#out", "1 today");
});

test("in a file, a widget reaches neither the network nor the page around it", async () => {
  const file = await exported(
    "Probe",
    `<p id="out">…</p><script>
    const tries = [() => fetch("${chat.service.url}/health", { mode: "no-cors" }), () => top.localStorage.length];
    Promise.allSettled(tries.map(async (attempt) => attempt())).then((results) => {
      out.textContent = results.map(({ status }) => status).join();
    });</script>`,
  );
  await chat.page.goto(file.url);
  await shows("#out", "rejected,rejected");
  await expect.poll(notice).toContain("A widget has no network");
});
