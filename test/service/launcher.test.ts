import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { fromRoot } from "../../scripts/root.ts";
import { newConversation } from "../../scripts/server/ask.ts";
import { runProgram } from "../support/program.ts";

const cwd = mkdtempSync(join(tmpdir(), "vitrine-launcher-"));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

const START = [fromRoot("scripts/launch.js"), "start"];
const env = { ...process.env, ANTHROPIC_API_KEY: "a key in the shell" };

async function start(...flags) {
  const launcher = spawn(process.execPath, [...START, ...flags], { cwd, env });
  onTestFinished(() => void launcher.kill("SIGKILL"));
  let output = "";
  for await (const chunk of launcher.stdout.iterator({ destroyOnReturn: false })) {
    output += chunk;
    const [url, port] = /http:\/\/localhost:(\d+)/.exec(output) ?? [];
    if (url) return { launcher, url, port };
  }
  throw new Error(`It did not start: ${output}${await launcher.stderr.toArray()}`);
}

async function refusal(...flags) {
  const { code, stderr } = await runProgram(process.execPath, [...START, ...flags], { cwd, env });
  expect(code).toBe(2);
  return stderr;
}

test("after kill -9, it starts again on the same port with the same state and secrets", async () => {
  const { launcher, url, port } = await start("--port", "0");
  const secrets = () => readFileSync(join(cwd, ".state/secrets.vars"), "utf8");
  const madeUp = secrets();
  expect(await (await fetch(`${url}/v1/session`)).json()).toMatchObject({ scripted: true });
  const conversation = await newConversation(url);
  await (await conversation.ask("What is Vitrine?")).text();
  expect(await refusal("--port", port, "--state", "other")).toContain(`Port ${port} is in use`);
  expect(await refusal("--port", "0")).toContain("Another server is using");

  launcher.kill("SIGKILL");
  await expect.poll(() => fetch(url).catch(() => "closed")).toBe("closed");
  writeFileSync(
    join(cwd, "mine.vars"),
    "ANTHROPIC_API_KEY=key\nANTHROPIC_BASE_URL=http://127.0.0.1:9",
  );
  await start("--port", port, "--vars", "mine.vars");

  expect((await conversation.read()).turns).toMatchObject([{ status: "done" }]);
  expect(await (await fetch(`${url}/v1/session`)).json()).toMatchObject({ scripted: false });
  expect(secrets()).toBe(madeUp);
}, 180_000);

test.each([
  [["--prot", "1"], "Unknown option '--prot'"],
  [["--port", "http"], "--port must be a number"],
  [["--vars", "missing.vars"], "missing.vars does not exist"],
])("%j is refused with a reason", async (flags, reason) => {
  expect(await refusal(...flags)).toContain(reason);
});
