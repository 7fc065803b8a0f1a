import { expect, test } from "vitest";
import { showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { useChatPage } from "../chat/chat-page.ts";
import { JSDELIVR, script } from "./widgets.ts";

const chat = useChatPage();

test.each([
  [
    "A library that we do not serve",
    script("https://unpkg.com/leaflet"),
    /leaflet is not available.*d3/g,
  ],
  [
    "A Mermaid syntax error",
    `<pre class="mermaid">graph LR\n a[Cost (net)] --> b</pre>${script(`${JSDELIVR}/mermaid`)}`,
    /Parse error on line 2/g,
  ],
])("%s reaches the model, once", async (_, code, error) => {
  await chat.ask("Draw it", [showWidget("Picture", `<p>Picture</p>${code}`)], [text("Sorry.")]);
  const result = JSON.stringify(chat.model.requests.at(-1).messages.at(-1));
  expect(result.match(error)).toHaveLength(1);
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
