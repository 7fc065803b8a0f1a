import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { unpack } from "../../scripts/kept-state/archive.ts";
import { MANIFEST, take } from "../../scripts/kept-state/readings.ts";
import { fromRoot } from "../../scripts/root.ts";
import { call } from "../../scripts/scripted-model/reply.ts";
import { apiOf, dataOf, endOf, eventsOf, useService } from "../support/api.ts";
import { bearer } from "../support/tenants.ts";

const FOLDER = fromRoot("test/fixtures/state");

const service = useService();

test.each(readdirSync(FOLDER))("the state in %s opens whole, and goes on", async (file) => {
  await service.kill();
  rmSync(service.stateDir, { recursive: true });
  await unpack(readFileSync(join(FOLDER, file)), service.stateDir);
  const { vars, answers, resumable } = JSON.parse(readFileSync(join(service.stateDir, MANIFEST)));
  await service.restart(vars);

  // A later version may add fields, but may not drop or change one.
  for (const { reading, answer } of answers) {
    expect({ answer: await take(service.url, reading) }, reading.path).toMatchObject({ answer });
  }
  expect(await (await service.fetch(`/s/${resumable.link}`)).text()).toContain("<title>Units");

  service.model.enqueue([
    call("edit_widget", { title: "Units", edits: [{ old: "🍋", new: "🍊" }] }),
  ]);
  const api = apiOf(service, bearer(resumable.apiKey));
  const path = `/v1/conversations/${resumable.conversation}/turns`;
  const events = await (await eventsOf(await api.send("POST", path, { text: "Again" }))).all();
  expect(endOf(events).reason).toBe("done");
  expect(dataOf(events, "widget_end")).toMatchObject([{ status: "ready", version: 3 }]);
  const [{ system, messages }] = service.model.requests;
  expect(system).toEqual(resumable.system);
  expect(JSON.stringify(messages)).toContain('"signature":');
});
