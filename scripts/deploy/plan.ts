import { Settings as WorkerSettings } from "../../src/durable/settings-schema.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { UsageError } from "../command.ts";
import { readSettings, type Settings } from "../server/settings.ts";

/** What a settings file asks for. A Worker with no origin is served from workers.dev. */
export interface Plan {
  file: string;
  appOrigin?: string;
  widgetOrigin?: string;
  vars: Settings;
  secrets: Settings;
}

export const OWN_SECRETS = ["ADMIN_TOKEN", "SIGNING_SECRET", "WIDGET_URL_SECRET"];

const SECRET_NAME = /KEY|SECRET|TOKEN/;

/** These switch on the local user and the scripted model's label. */
const LOCAL_ONLY = ["LOCAL", "SCRIPTED"];

const HOSTNAME = /^([a-z\d-]+\.)+[a-z][a-z\d-]*$/;
const LOOPBACK = /(^|\.)localhost$|^127\.|^\[::1\]$|^0\.0\.0\.0$/;

export function readPlan(file: string): Plan {
  const { APP_ORIGIN, WIDGET_ORIGIN, ...settings } = readSettings(file);
  refuseLocalSettings(Object.keys(settings), file);
  refuseUnusable(settings);

  const appOrigin = APP_ORIGIN && originOf("APP_ORIGIN", APP_ORIGIN);
  const widgetOrigin = WIDGET_ORIGIN && originOf("WIDGET_ORIGIN", WIDGET_ORIGIN);
  if (appOrigin && widgetOrigin && covers(widgetOrigin, appOrigin)) {
    throw new UsageError(
      "WIDGET_ORIGIN must not be or cover APP_ORIGIN: widgets run code that a model wrote.",
    );
  }

  const those = (secret: boolean) =>
    Object.fromEntries(
      Object.entries(settings).filter(([name]) => SECRET_NAME.test(name) === secret),
    );
  return { file, appOrigin, widgetOrigin, vars: those(false), secrets: those(true) };
}

export function refuseLocalSettings(names: string[], place: string): void {
  const name = names.find((given) => LOCAL_ONLY.includes(given));
  if (name) throw new UsageError(`${name} is for local use only. Remove it from ${place}.`);
}

/** These would harm a deployment or stop it serving, and by then the version that works is gone. */
function refuseUnusable(settings: Settings): void {
  const [issue] = WorkerSettings.partial().safeParse(settings).error?.issues ?? [];
  if (issue) throw new UsageError(`${issue.path.join(".")}: ${issue.message}`);
  for (const [name, value] of Object.entries(settings)) {
    if (name.startsWith("CLOUDFLARE_")) {
      throw new UsageError(`${name} would be uploaded to the Worker. Set it in the shell instead.`);
    }
    if (name.endsWith("_URL") && LOOPBACK.test(URL.parse(value)?.hostname ?? "")) {
      throw new UsageError(`${name} is on this machine, which a deployment cannot reach.`);
    }
    if (OWN_SECRETS.includes(name.replace(/^PREVIOUS_/, "")) && value.length < LIMITS.secretChars) {
      throw new UsageError(`${name} must have at least ${LIMITS.secretChars} characters.`);
    }
  }
}

function originOf(name: "APP_ORIGIN" | "WIDGET_ORIGIN", given: string): string {
  const url = URL.parse(given);
  // A route and a CSP source agree on a wildcard only when it is the whole of the first label.
  const domain = url?.hostname.replace(name === "WIDGET_ORIGIN" ? /^\*\./ : /^/, "") ?? "";
  if (
    url?.href !== `https://${url?.hostname}/` ||
    !HOSTNAME.test(domain) ||
    LOOPBACK.test(domain)
  ) {
    const example = name === "APP_ORIGIN" ? "https://chat.example.com" : "https://*.example.net";
    throw new UsageError(`${name} must be a public origin such as ${example}, not "${given}".`);
  }
  if (domain.endsWith(".workers.dev")) {
    throw new UsageError(`To use workers.dev, leave ${name} out: its address is found for you.`);
  }
  return url.origin;
}

/** A route's wildcard matches any number of labels. */
function covers(pattern: string, origin: string): boolean {
  const [, suffix] = pattern.split("*");
  return suffix ? origin.endsWith(suffix) : origin === pattern;
}
