import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { fromRoot } from "../../../scripts/root.ts";
import { LIBRARY_PATH, resolveLibrary } from "../../../src/protocol/libraries.ts";
import { apiOf } from "../../support/api.ts";
import { DEADLINE_MS } from "../../support/program.ts";
import { fetchFrom } from "../../support/service.ts";
import { emptyFolder, install, PATIENCE, pack, run } from "./folders.ts";

const commandIn = (project) => join(project, "node_modules/.bin/vitrine");

/** Every file and folder, with the time that it last changed. */
const treeOf = (folder) =>
  globSync(["**", "**/.*"], { cwd: folder })
    .map((name) => [name, statSync(join(folder, name)).mtimeMs])
    .sort();

/** Starts the command in a folder of its own, asks for a widget, and loads all that a page would. */
async function expectMainJob(project) {
  const cwd = emptyFolder();
  writeFileSync(join(cwd, ".dev.vars"), "MODEL=claude-haiku-5-5");
  const server = spawn(commandIn(project), ["--port", "0"], {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
    timeout: DEADLINE_MS,
    killSignal: "SIGKILL",
  });
  const ended = once(server, "exit");
  try {
    const printed = await Promise.race([once(server.stdout, "data"), ended]);
    expect(String(printed), "what the command printed on starting").toContain("http:");
    const fetch = fetchFrom(/http:\S+/.exec(String(printed))[0]);
    const conversation = await apiOf({ fetch }).create();
    const response = await conversation.post("Start a countdown timer", {
      Accept: "application/json",
    });
    const { status, parts } = await response.json();
    expect(status).toBe("done");
    expect((await conversation.read()).model).toBe("claude-haiku-5-5");

    const { url } = parts.find(({ type }) => type === "widget");
    const library = new URL(LIBRARY_PATH + resolveLibrary("https://unpkg.com/d3@7", "global"), url);
    for (const target of [url, library, "/", "/build/main.js", "/embed.js", "/openapi.json"]) {
      const loaded = await fetch(target);
      await loaded.arrayBuffer();
      expect(loaded.status, String(target)).toBe(200);
    }
    expect(readdirSync(cwd).sort()).toEqual([".dev.vars", ".state"]);
  } finally {
    server.kill();
    await ended;
  }
  expect(server.signalCode, "the command ignored a request to end").not.toBe("SIGKILL");
}

test(
  "the packed package runs and rehearses a deployment from any folder, and stays as it was",
  PATIENCE,
  async () => {
    const project = await install(await pack("."));
    const installed = join(project, "node_modules/vitrine");
    const before = treeOf(installed);
    expect(existsSync(join(project, "node_modules/three"))).toBe(false);
    await expectMainJob(project);

    const cwd = emptyFolder();
    writeFileSync(join(cwd, ".prod.vars"), "ANTHROPIC_API_KEY=not-a-key");
    expect(await run(cwd, commandIn(project), "deploy", "--dry-run")).toContain("ready to deploy");
    expect(await run(cwd, commandIn(project), "--help")).toContain("Usage: vitrine [--port");
    expect(treeOf(installed)).toEqual(before);
  },
);

test("installed from a git URL, it builds itself and runs", PATIENCE, async () => {
  // A repository of the files as they are now, whether or not they are committed.
  const repository = emptyFolder();
  const git = (...args) =>
    run(fromRoot(), "git", "--git-dir", repository, "--work-tree", ".", ...args);
  await run(repository, "git", "init", "--bare");
  await git("add", "--all");
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  await git(...author, "commit", "--no-gpg-sign", "--no-verify", "--message", "Snapshot");
  await expectMainJob(await install(`git+${pathToFileURL(repository)}`));
});
