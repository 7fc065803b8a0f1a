import { expect, test } from "vitest";
import { text } from "../../../scripts/scripted-model/reply.ts";
import { useChatPage } from "./chat-page.ts";

const chat = useChatPage({ model: { api: "both" }, vars: { MODELS: "claude-sonnet-5-6,gpt-5.4" } });

test("a conversation keeps the model picked for it, and the next one starts with that pick", async () => {
  const picker = chat.page.getByRole("combobox", { name: "Model" });
  await picker.selectOption({ label: "GPT-5.4" });
  await chat.ask("Hello", [text("Hi.")]);
  expect(chat.model.requests).toMatchObject([{ model: "gpt-5.4" }]);

  await chat.page.reload();
  await chat.page.locator(".top-bar span", { hasText: "GPT-5.4" }).waitFor();
  expect(await picker.count()).toBe(0);

  await chat.page.goto(chat.service.url);
  expect(await picker.inputValue()).toBe("gpt-5.4");
});
