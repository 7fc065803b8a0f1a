import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";
import { text } from "../../../scripts/scripted-model/reply.ts";
import { useService } from "../../support/api.ts";
import { install, PATIENCE, pack, run } from "./folders.ts";

const service = useService();

const PROGRAM = `
  import { createApi, LiveConversation, type Turn } from "vitrine-client";
  import "vitrine-client/elements";
  import type { VitrineProps } from "vitrine-client/elements";
  export { filesApi } from "vitrine-client/files";
  export { sharesOf } from "vitrine-client/shares";

  const live = new LiveConversation(createApi({ baseUrl: "BASE_URL" }));
  const stop = live.subscribe(({ conversation, unsent: [message], offline }, event) => {
    console.error(event?.type ?? message?.status, { offline });
    if (message?.status === "refused") {
      console.log(JSON.stringify(message));
      stop();
    }
    const turn: Turn | undefined = conversation?.turns[0];
    if (turn && turn.status !== "running") {
      console.log(JSON.stringify(turn.parts));
      stop();
    }
  });
  live.send({ text: "Hello" });

  export const props: VitrineProps["vitrine-chat"] = {
    "onvitrine-conversation": ({ detail }) => detail.id.trim(),
    // @ts-expect-error: there is no such theme
    theme: "sepia",
  };

  export function typed(turn: Turn) {
    // @ts-expect-error: there is no such status
    turn.status === "paused";
    // @ts-expect-error: a message is text
    live.send({ text: 1 });
    const chat = document.createElement("vitrine-chat");
    chat.token = async () => "token";
    chat.addEventListener("vitrine-turn-end", ({ detail }) => detail.usage?.outputTokens.toFixed());
  }`;

test("the headless client is at most 10 KB gzipped", () => {
  const bundle = readFileSync(fromRoot("packages/client/dist/index.js"));
  expect(gzipSync(bundle).length).toBeLessThanOrEqual(10_000);
});

test("the client package installs nothing else, is typed, and runs a turn", PATIENCE, async () => {
  const project = await install(await pack("packages/client"));
  expect(readdirSync(join(project, "node_modules")).sort()).toEqual([
    ".package-lock.json",
    "vitrine-client",
  ]);
  writeFileSync(join(project, "main.ts"), PROGRAM.replace("BASE_URL", service.url));
  const tsc = [fromRoot("node_modules/typescript/bin/tsc"), "--noEmit", "--strict"];
  expect(await run(project, process.execPath, ...tsc, "--module", "nodenext", "main.ts")).toBe("");

  service.model.enqueue([text("Hi.")]);
  expect(JSON.parse(await run(project, process.execPath, "main.ts"))).toEqual([
    { type: "text", text: "Hi." },
  ]);
});
