import { expect, test } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";
import { text } from "../../../scripts/scripted-model/reply.ts";
import { expectAccessible } from "../../support/accessibility.ts";
import { PNG } from "../../support/files.ts";
import { csv, useChatPage } from "./chat-page.ts";

const chat = useChatPage();

const chips = (list) =>
  chat.page.getByRole("list", { name: list }).locator(".file-label").allInnerTexts();
const dialog = () => chat.page.getByRole("dialog");

const transferOf = (name, bytes) =>
  chat.page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...Buffer.from(bytes)]],
  );

test("a file is previewed, goes with the next message, and is still there after a reload", async () => {
  await chat.pick("Attach files", fromRoot("public/samples/orders.csv"));
  await expect.poll(() => chips("Files to send")).toEqual(["orders.csv\n2,000 rows · 8 columns"]);
  await chat.page.getByRole("button", { name: /^orders.csv/ }).click();
  expect(await dialog().getByRole("cell").first().innerText()).toBe("00001");
  await expectAccessible(chat.page);
  await chat.button("Close").click();

  await chat.ask("What is in it?", [text("Orders.")]);
  expect(await chips("Files to send")).toEqual([]);
  await chat.page.reload();
  await expect.poll(() => chips("Attached files")).toEqual(["orders.csv\n2,000 rows · 8 columns"]);
});

test("files can be dropped and pasted at once into a new conversation, and removed", async () => {
  const dataTransfer = await transferOf("a.csv", "a,b\n1,2");
  await chat.page.dispatchEvent(".chat", "dragover", { dataTransfer });
  await chat.page.locator(".chat[data-dragging]").dispatchEvent("drop", { dataTransfer });
  await chat
    .composer()
    .evaluate(
      (input, clipboardData) =>
        input.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true })),
      await transferOf("image.png", PNG),
    );
  await chat.button("Remove image.png").waitFor();
  await chat.button("Remove a.csv").click();
  await expect.poll(() => chips("Files to send")).toEqual(["image.png\nImage · 1 KB"]);
  await chat.ask("Look", [text("A dot.")]);
  const prompt = JSON.stringify(chat.model.requests.at(-1).messages);
  expect(prompt).toContain(PNG.toString("base64"));
  expect(prompt).not.toContain("a.csv");
});

test("a file asks for its encoding and its order of dates", async () => {
  await chat.pick(
    "Attach files",
    csv("städte.csv", Buffer.from("Umsatz\n\nStadt;Tag\nK\xf6ln;03/04/2026", "latin1")),
  );
  await chat.page.getByLabel("Encoding").selectOption("windows-1252");
  await chat.button("2026-04-03 (day first)").click();
  await expect
    .poll(() => dialog().getByRole("cell").allInnerTexts())
    .toEqual(["Köln", "2026-04-03"]);
  expect(await dialog().innerText()).toContain("above the table: row 1");
});

test("a row that may be a total is asked about, and rows left out can be brought back", async () => {
  await chat.pick("Attach files", csv("sales.csv", "name,n\na,5\n,5\nb,110\nc,125\n,235"));
  const rows = () => dialog().locator("tbody tr").count();
  await expect.poll(rows).toBe(4);
  await expectAccessible(chat.page);
  await chat.button("Leave out").click();
  await expect.poll(rows).toBe(3);
  await chat.button("Keep the rows taken for totals").click();
  await expect.poll(rows).toBe(5);
  await chat.button("Leave totals out").click();
  await expect.poll(rows).toBe(4);
});

test("a sent file is replaced from its preview, and a mismatch names the columns", async () => {
  await chat.pick("Attach files", csv("march.csv", "region,amount\nNorth,1"));
  await chat.button("Remove march.csv").waitFor();
  await chat.ask("Sum it", [text("One.")]);
  const replace = async (...next) => {
    await chat.page.getByRole("button", { name: /^march.csv/ }).click();
    await chat.pick("Replace…", csv(...next));
  };
  await replace("wrong.csv", "region,total\nNorth,1");
  expect(await chat.page.getByRole("alert").innerText()).toMatch(/“amount”.*“total”/);
  await replace("april.csv", "region,amount\nNorth,1\nSouth,2");
  await expect.poll(() => chips("Attached files")).toEqual(["april.csv\n2 rows · 2 columns"]);
});
