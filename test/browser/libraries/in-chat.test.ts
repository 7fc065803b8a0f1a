import { expect, test } from "vitest";
import { gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { useChatPage } from "../chat/chat-page.ts";
import { JSDELIVR, script } from "./widgets.ts";

const chat = useChatPage();

test("a library that we do not serve reaches the model, once", async () => {
  const code = `<p>Map</p>${script("https://unpkg.com/leaflet")}`;
  await chat.ask("Draw it", [showWidget("Map", code)], [text("Sorry.")]);
  expect(chat.lastSaid().match(/leaflet is not available.*d3/g)).toHaveLength(1);
});

test("a Mermaid syntax error reaches the model, once", async () => {
  const held = gate();
  const diagram = `<pre class="mermaid">graph LR\n a[Cost (net)] --> b</pre>`;
  const opening = `${script(`${JSDELIVR}/mermaid`)}<p>Costs</p>`;
  // The server waits only so long for errors, so the download is over before that wait begins.
  await Promise.all([
    chat.page.waitForEvent("requestfinished", (it) => /mermaid/.test(it.url())).then(held.open),
    chat.ask("Draw it", [showWidget("Costs", opening, held, diagram)], [text("Sorry.")]),
  ]);
  expect(chat.lastSaid().match(/Parse error on line 2/g)).toHaveLength(1);
});

test("the chat downloads a library once for all its widgets", async () => {
  const downloads = [];
  chat.page.on("request", (request) => {
    if (request.url().includes("/libraries/")) downloads.push(request.url());
  });
  const code = `<p>…</p>${script(`${JSDELIVR}/d3`)}<script>d3.select("p").text("Drawn")</script>`;
  await chat.ask("Two", [showWidget("One", code), showWidget("Two", code)], [text("Done.")]);
  for (const index of [0, 1]) await chat.inWidget("p", index).getByText("Drawn").waitFor();
  expect(downloads).toHaveLength(1);
});
