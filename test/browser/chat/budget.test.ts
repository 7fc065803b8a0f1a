import { expect, test } from "vitest";
import { text } from "../../../scripts/scripted-model/reply.ts";
import { apiOf } from "../../support/api.ts";
import { useChatPage } from "./chat-page.ts";

const chat = useChatPage();

const setBudget = (monthlyBudgetUsd) =>
  apiOf(chat.service).send("PATCH", "/v1/admin/tenants/local", { monthlyBudgetUsd });

test("a message that the budget cannot cover is kept with the reason, and can be sent later", async () => {
  await chat.ask("Hello", [text("Hi.")]);
  await setBudget(0);
  await chat.send("And now?");
  await chat.page.getByRole("alert").getByText("this month's budget").waitFor();
  await chat.page.reload();

  await setBudget(10);
  chat.model.enqueue([text("Back again.")]);
  await chat.button("Send again").click();
  await chat.turnEnds(2);
  expect(await chat.messages()).toEqual(["Hello", "And now?"]);
});
