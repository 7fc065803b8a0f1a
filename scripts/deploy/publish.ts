import type { Settings } from "../server/settings.ts";
import { configOf, type WorkerConfig } from "./config.ts";
import type { Plan } from "./plan.ts";
import { settleSecrets } from "./secrets.ts";
import { type Wrangler, type WranglerCall, WranglerError } from "./wrangler.ts";

/** Deploys both Workers. `adminToken` is absent when only Cloudflare holds it. */
export async function publish(plan: Plan, wrangler: Wrangler) {
  const unplaced = configsOf(plan, plan.widgetOrigin);
  const secrets = settleSecrets(plan, {
    app: await secretNames(unplaced.app, wrangler),
    widgets: await secretNames(unplaced.widgets, wrangler),
  });
  const { WIDGET_URL_SECRET, ADMIN_TOKEN } = secrets;
  const widgetSecrets: Settings = WIDGET_URL_SECRET ? { WIDGET_URL_SECRET } : {};

  // Only a deployment tells its workers.dev address. A live Worker keeps its own meanwhile.
  const widgetOrigin =
    plan.widgetOrigin ??
    addressIn(await wrangler(deployment(unplaced.widgets, widgetSecrets, "--keep-vars")));

  // Widgets go first, so that the app never hands out a URL that cannot be served yet.
  const { app, widgets } = configsOf(plan, widgetOrigin);
  await wrangler(deployment(widgets, widgetSecrets));
  const deployed = await wrangler(deployment(app, secrets));
  return { appOrigin: plan.appOrigin ?? addressIn(deployed), adminToken: ADMIN_TOKEN };
}

/** Has wrangler check and pack both Workers. It needs no account, and changes nothing. */
export async function rehearse(plan: Plan, wrangler: Wrangler): Promise<void> {
  const { app, widgets } = configsOf(plan, plan.widgetOrigin);
  await wrangler(deployment(widgets, {}, "--dry-run"));
  await wrangler(deployment(app, plan.secrets, "--dry-run"));
}

function configsOf(plan: Plan, WIDGET_ORIGIN: string | undefined) {
  const shared: Settings = WIDGET_ORIGIN ? { WIDGET_ORIGIN } : {};
  return {
    app: configOf("wrangler.toml", plan.appOrigin, { ...plan.vars, ...shared }),
    widgets: configOf("wrangler.widgets.toml", plan.widgetOrigin, shared),
  };
}

/** Secrets go up with the code, so no version ever runs without them. Those left out are kept. */
function deployment(config: WorkerConfig, secrets: Settings, ...flags: string[]): WranglerCall {
  return {
    args: ["deploy", "--config", "wrangler.json", "--secrets-file", "secrets.json", ...flags],
    files: { "wrangler.json": config, "secrets.json": secrets },
  };
}

async function secretNames(config: WorkerConfig, wrangler: Wrangler): Promise<string[]> {
  try {
    const { stdout } = await wrangler({
      args: ["secret", "list", "--config", "wrangler.json", "--format", "json"],
      files: { "wrangler.json": config },
      capture: true,
    });
    // Notices, such as one about a proxy, may come before the list.
    const listed: { name: string }[] = JSON.parse(stdout.slice(stdout.search(/^\[/m)));
    return listed.map(({ name }) => name);
  } catch (error) {
    // Any other failure must stop the run: to take it for "none" would replace live secrets.
    const absent = `Worker "${config.name}" not found`;
    if (error instanceof WranglerError && error.printed.includes(absent)) return [];
    throw error;
  }
}

function addressIn({ records }: { records: string }): string {
  const targets = records
    .split("\n")
    .flatMap((line): string[] => (line && JSON.parse(line).targets) || []);
  const address = targets.find((target) => target.endsWith(".workers.dev"));
  if (!address) throw new Error("wrangler did not report a workers.dev address.");
  return `https://${address.replace("https://", "")}`;
}
