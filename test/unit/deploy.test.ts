import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Ajv } from "ajv";
import { afterAll, describe, expect, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { readPlan } from "../../scripts/deploy/plan.ts";
import { publish } from "../../scripts/deploy/publish.ts";
import { WRANGLER_BIN, WranglerError } from "../../scripts/deploy/wrangler.ts";
import { fromRoot } from "../../scripts/root.ts";

const KEY = "ANTHROPIC_API_KEY=not-a-key";
const DOMAINS = "APP_ORIGIN=https://chat.example.com\nWIDGET_ORIGIN=https://*.example.net";

const folder = mkdtempSync(join(tmpdir(), "vitrine-deploy-test-"));
afterAll(() => rmSync(folder, { recursive: true }));

function settingsFile(...lines) {
  const file = join(mkdtempSync(join(folder, "run-")), ".prod.vars");
  writeFileSync(file, lines.join("\n"));
  return file;
}

/** With no credentials, and for commands that need no network. */
const node = (args, cwd = folder) =>
  promisify(execFile)(process.execPath, args, {
    cwd,
    env: {
      HOME: folder,
      WRANGLER_SEND_METRICS: "false",
      WRANGLER_HIDE_BANNER: "true",
      CLOUDFLARE_CF_FETCH_ENABLED: "false",
    },
  });

/** Stands in for wrangler and an account: secrets add up, and variables are replaced. */
function account() {
  const workers = {};
  const calls = [];
  const cloud = {
    workers,
    calls,
    fails: (_call) => false,
    deploy: (file) => publish(readPlan(file), wrangler),
  };
  async function wrangler(call) {
    calls.push(call);
    const { args, files } = call;
    const { name, vars, workers_dev } = files["wrangler.json"];
    if (cloud.fails(call)) throw new WranglerError(args, "Authentication error");
    if (args[0] === "secret") {
      if (!workers[name]) throw new WranglerError(args, `Worker "${name}" not found.`);
      const listed = Object.keys(workers[name].secrets).map((secret) => ({ name: secret }));
      return { stdout: JSON.stringify(listed, null, 2), records: "" };
    }
    workers[name] = {
      secrets: { ...workers[name]?.secrets, ...files["secrets.json"] },
      vars: { ...(args.includes("--keep-vars") && workers[name]?.vars), ...vars },
    };
    const targets = workers_dev ? [`https://${name}.acme.workers.dev`] : [];
    return { stdout: "", records: `{"type":"wrangler-session"}\n${JSON.stringify({ targets })}\n` };
  }
  return cloud;
}

const uploads = (cloud) =>
  cloud.calls.filter(({ args }) => args[0] === "deploy").map(({ files }) => files["wrangler.json"]);

describe("a deployment", () => {
  test("on workers.dev finds its addresses, and gives the widget Worker one secret", async () => {
    const cloud = account();
    const file = settingsFile(KEY, "MODEL=claude-opus-5-6");
    const { appOrigin, adminToken } = await cloud.deploy(file);
    const { vitrine: app, "vitrine-widgets": widgets } = cloud.workers;
    const WIDGET_ORIGIN = "https://vitrine-widgets.acme.workers.dev";

    expect(appOrigin).toBe("https://vitrine.acme.workers.dev");
    expect(app.vars).toEqual({ WIDGET_ORIGIN, MODEL: "claude-opus-5-6" });
    expect(app.secrets).toMatchObject({ ADMIN_TOKEN: adminToken, ANTHROPIC_API_KEY: "not-a-key" });
    expect(new Set(Object.values(app.secrets)).size).toBe(4);
    expect(widgets).toEqual({
      vars: { WIDGET_ORIGIN },
      secrets: { WIDGET_URL_SECRET: app.secrets.WIDGET_URL_SECRET },
    });
    expect(statSync(file).mode & 0o077).toBe(0);
    expect(cloud.calls.flatMap(({ args }) => args).join()).not.toContain(adminToken);
  });

  test("on a domain routes the wildcard first, and carries over every binding", async () => {
    const cloud = account();
    await cloud.deploy(settingsFile(KEY, DOMAINS));
    const { r2_buckets, migrations, analytics_engine_datasets } = unstable_readConfig({
      config: fromRoot("wrangler.toml"),
    });
    expect(uploads(cloud)).toMatchObject([
      { name: "vitrine-widgets", workers_dev: false, routes: ["*.example.net/*"] },
      {
        workers_dev: false,
        routes: [{ pattern: "chat.example.com", custom_domain: true }],
        ...{ r2_buckets, migrations, analytics_engine_datasets },
      },
    ]);
  });

  test("changes nothing when run again, even from a file that lacks the secrets", async () => {
    const cloud = account();
    const file = settingsFile(KEY);
    await cloud.deploy(file);
    const before = structuredClone(cloud.workers);
    await cloud.deploy(file);
    expect((await cloud.deploy(settingsFile())).adminToken).toBeUndefined();
    expect(cloud.workers).toEqual(before);
  });

  test("that was cut short is finished with the same secrets", async () => {
    const cloud = account();
    const file = settingsFile(KEY, DOMAINS);
    cloud.fails = ({ files }) => files["secrets.json"]?.ADMIN_TOKEN;
    await expect(cloud.deploy(file)).rejects.toThrow("failed");
    const { secrets } = cloud.workers["vitrine-widgets"];
    cloud.fails = () => false;
    await cloud.deploy(file);
    expect(cloud.workers.vitrine.secrets).toMatchObject(secrets);
  });

  test("makes up no secret when it cannot tell which exist", async () => {
    const cloud = account();
    const file = settingsFile(KEY);
    cloud.fails = ({ args }) => args[0] === "secret";
    await expect(cloud.deploy(file)).rejects.toThrow("secret list");
    expect(readFileSync(file, "utf8")).toBe(KEY);
  });

  test.each([
    ["MODEL=claude-opus-5-6", "needs a real model"],
    [`${KEY}\nADMIN_TOKEN=${"s".repeat(31)}`, "at least 32 characters"],
    [`${KEY}\nPREVIOUS_SIGNING_SECRET=short`, "at least 32 characters"],
    [`${KEY}\nEFFORT=great`, "EFFORT"],
    [`${KEY}\nMODE=component`, "MODE"],
    [`${KEY}\nCLOUDFLARE_API_TOKEN=made-up`, "in the shell instead"],
    [`${KEY}\nLOCAL=true`, "for local use only"],
    [`${KEY}\nSCRIPTED=true`, "for local use only"],
    [`${KEY}\nANTHROPIC_BASE_URL=http://localhost:9000`, "on this machine"],
    ["APP_ORIGIN=https://a.example.com\nWIDGET_ORIGIN=https://A.example.com:443/", "must not be"],
    ["APP_ORIGIN=https://a.b.example.com\nWIDGET_ORIGIN=https://*.example.com", "must not be"],
    ["WIDGET_ORIGIN=http://*.widgets.localhost:8787", "public origin"],
    ["WIDGET_ORIGIN=https://w-*.example.com", "public origin"],
    ["APP_ORIGIN=https://example.com/chat", "public origin"],
    ["APP_ORIGIN=chat.example.com", "public origin"],
    ["WIDGET_ORIGIN=https://vitrine.acme.workers.dev", "leave WIDGET_ORIGIN out"],
  ])("with %j is refused before any upload", async (lines, reason) => {
    const cloud = account();
    await expect(async () => cloud.deploy(settingsFile(lines))).rejects.toThrow(reason);
    expect(uploads(cloud)).toEqual([]);
  });
});

describe("wrangler itself", () => {
  async function everyCall() {
    const cloud = account();
    await cloud.deploy(settingsFile(KEY));
    await cloud.deploy(settingsFile(KEY, DOMAINS));
    return cloud.calls;
  }

  test("lists every command and flag that is used in its help", async () => {
    const calls = Map.groupBy(await everyCall(), ({ args }) =>
      args.slice(0, args.indexOf("--config")).join(" "),
    );
    expect([...calls.keys()]).toEqual(["secret list", "deploy"]);
    for (const [command, uses] of calls) {
      const { stdout } = await node([WRANGLER_BIN, ...command.split(" "), "--help"]);
      expect(stdout).toContain(`wrangler ${command}`);
      const flags = uses.flatMap(({ args }) => args.filter((arg) => arg.startsWith("--")));
      expect(stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(flags));
    }
  }, 120_000);

  test("has a schema that accepts every configuration", async () => {
    const schema = JSON.parse(readFileSync(join(WRANGLER_BIN, "../../config-schema.json"), "utf8"));
    const validate = new Ajv({ strict: false, logger: false }).compile(schema);
    const errorsIn = (config) =>
      validate(JSON.parse(JSON.stringify(config))) ? [] : validate.errors;
    for (const { files } of await everyCall()) expect(errorsIn(files["wrangler.json"])).toEqual([]);
    expect(errorsIn({ routes: [{ patern: "example.com" }] })).not.toEqual([]);
  });

  test("still words a missing Worker as expected, and creates buckets by default", () => {
    const source = readFileSync(join(WRANGLER_BIN, "../../wrangler-dist/cli.js"), "utf8");
    expect(/isWorkerNotFoundError\(e\)\).*`Worker "\$\{\w+\}".* not found/.test(source)).toBe(true);
    expect(/"experimental-provision": \{[^}]*default: true/.test(source)).toBe(true);
  });

  test("packs both Workers in a dry run from another folder, without the scripted model", async () => {
    const file = settingsFile(KEY, DOMAINS);
    const { stdout } = await node([fromRoot("scripts/deploy.ts"), "--dry-run"], join(file, ".."));
    expect(stdout.match(/--dry-run: exiting now/g)).toHaveLength(2);
    expect(stdout).toContain("env.TURN_REPORTS");
    expect(stdout).not.toContain("not-a-key");
    expect(readFileSync(file, "utf8")).not.toContain("ADMIN_TOKEN");
    for (const bundle of ["app", "widgets"]) {
      const { sources } = JSON.parse(readFileSync(fromRoot(`dist/${bundle}/index.js.map`), "utf8"));
      expect(sources.filter((source) => source.startsWith("../../scripts/"))).toEqual([]);
    }
  }, 240_000);
});
