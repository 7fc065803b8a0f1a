import { namesProvider } from "../agent/models/settings.ts";
import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Env } from "./env.ts";
import { Settings } from "./settings-schema.ts";

const parsed = new WeakMap<Env, Settings>();

/** The deployment's settings, or an error that names each one that is missing or wrong. */
export function settingsOf(env: Env): Settings {
  const settings = parsed.get(env) ?? parseSettings(env);
  parsed.set(env, settings);
  return settings;
}

/** Whether requests need no credential: only under `npm start`, and with no `ADMIN_TOKEN`. */
export function isSingleUser(env: Env): boolean {
  const { LOCAL, ADMIN_TOKEN } = settingsOf(env);
  return LOCAL && !ADMIN_TOKEN;
}

function parseSettings(env: Env): Settings {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ""));
  const { data, error } = Settings.safeParse(given);
  const problems = error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`) ?? [];
  if (!namesProvider(given)) {
    problems.push("ANTHROPIC_API_KEY: is not set, nor is OPENAI_API_KEY or OPENAI_BASE_URL");
  }
  if (given.LOCAL !== "true") problems.push(...unfitForTheInternet(given));
  if (data && problems.length === 0) return data;
  throw new VitrineError("misconfigured", `The service is not set up. ${problems.join("; ")}.`);
}

function unfitForTheInternet(given: Record<string, unknown>): string[] {
  const short = ["ADMIN_TOKEN", "SIGNING_SECRET", "PREVIOUS_SIGNING_SECRET", "WIDGET_URL_SECRET"]
    .filter((name) => name in given && String(given[name]).length < LIMITS.secretChars)
    .map((name) => `${name}: must have at least ${LIMITS.secretChars} characters`);
  return given.ADMIN_TOKEN ? short : ["ADMIN_TOKEN: is not set", ...short];
}
