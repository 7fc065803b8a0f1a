import * as z from "zod";
import { ModelSettings, namesProvider } from "../agent/models/settings.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { Env } from "./env.ts";

const required = z.string({ error: "is not set" });

const Settings = z.object({
  ...ModelSettings.shape,
  WIDGET_ORIGIN: required.regex(/^https?:\/\/[^/]+$/, "must be an origin, with no path"),
  WIDGET_URL_SECRET: required,
  ADMIN_TOKEN: z.string().optional(),
  // Only the local launcher sets these two.
  LOCAL: z.stringbool().default(false),
  SCRIPTED: z.stringbool().default(false),
});
export type Settings = z.infer<typeof Settings>;

const parsed = new WeakMap<Env, Settings>();

/** The deployment's settings, or an error that names each one that is missing or wrong. */
export function settingsOf(env: Env): Settings {
  const settings = parsed.get(env) ?? parseSettings(env);
  parsed.set(env, settings);
  return settings;
}

function parseSettings(env: Env): Settings {
  const given = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== ""));
  const { data, error } = Settings.safeParse(given);
  const problems = error?.issues.map(({ path, message }) => `${path.join(".")}: ${message}`) ?? [];
  if (!namesProvider(given)) {
    problems.push("ANTHROPIC_API_KEY: is not set, nor is OPENAI_API_KEY or OPENAI_BASE_URL");
  }
  if (data && problems.length === 0) return data;
  throw new VitrineError("misconfigured", `The service is not set up. ${problems.join("; ")}.`);
}
