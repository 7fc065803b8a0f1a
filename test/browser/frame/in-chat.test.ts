import { expect, test } from "vitest";
import { call, gate, showWidget, text } from "../../../scripts/scripted-model/reply.ts";
import { useChatPage } from "../chat/chat-page.ts";

const chat = useChatPage();
const { shows } = chat;
const done = [text("Done.")];

test("text and focus in a widget survive its stream, its end and the end of the turn", async () => {
  const typed = gate();
  const rest = `<output></output><script>function calc() { document.querySelector("output").value =
    document.querySelector("input").value }</script>`;
  chat.model.enqueue([showWidget("Echo", `<input oninput="calc()">`, typed, rest)], done);
  await chat.send("Echo me");
  await chat.inWidget("input").click();
  await chat.page.keyboard.type("12");
  typed.open();
  await chat.turnEnds(1);
  await chat.page.keyboard.type("3");
  await shows("output").toBe("123");
  expect(await chat.button("Fix this").count()).toBe(0);
});

test("storage survives a reload and an edit, and another widget cannot see it", async () => {
  const notes = `<button onclick="localStorage.note = 'local'; storage.set('note', 'kept')
    .then(() => this.append('d'))">Save</button><p id="o"></p><script>storage.get("note")
    .catch(() => ({ value: "none" })).then(({ value }) => o.append(value, " ", localStorage.note))
    </script>`;
  await chat.ask("Notes", [showWidget("Notes", notes)], done);
  const local = chat.page.waitForResponse((it) => it.request().postData()?.includes(':"local"}'));
  await chat.inWidget("button").click();
  await Promise.all([local, shows("button").toBe("Saved")]);
  await chat.page.reload();
  await shows("#o").toBe("kept local");

  const edits = [{ old: "<p id", new: '<p class="big" style="font-size:2em" id' }];
  await chat.ask("Bigger", [call("edit_widget", { title: "Notes", edits })], done);
  await shows("#o.big").toBe("kept local");
  await chat.ask("Another", [showWidget("Other notes", notes)], done);
  await shows("#o").toBe("none undefined");
});

test("a turn that ends in the middle of a tag leaves no widget building", async () => {
  const never = gate();
  chat.model.enqueue([showWidget("Half", '<p>Painted</p><div class="a', never, '">')]);
  await chat.send("Start");
  await shows("p").toBe("Painted");
  await chat.button("Stop").click();
  for (const arrive of [() => chat.turnEnds(1, "stopped"), () => chat.page.reload()]) {
    await arrive();
    await expect.poll(chat.cards).toEqual(["failed"]);
    await shows("body").toBe("Painted");
  }
});

test("an unruly widget starts no turn and takes no key, and one that stalls says why", async () => {
  const unruly = `<input id="a"><script>sendPrompt("on load");
    setInterval(() => { a.focus(); sendPrompt("on a timer") }, 10)</script>`;
  await chat.ask("Unruly", [showWidget("Unruly", unruly)], done);
  await chat.composer().click();
  await chat.page.keyboard.type("still typing", { delay: 20 });
  expect(await chat.composer().inputValue()).toBe("still typing");

  await chat.ask(
    "Leave",
    [showWidget("Leaver", "<p>a</p><script>location.reload()</script>")],
    done,
  );
  await chat.page.getByRole("group", { name: "Leaver" }).getByText("kept reloading").waitFor();
  expect(await chat.messages()).toEqual(["Unruly", "Leave"]);
});
