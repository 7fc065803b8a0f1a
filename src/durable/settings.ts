import * as z from "zod";
import { VitrineError } from "../protocol/errors.ts";
import type { Env } from "./env.ts";

const required = z.string({ error: "is not set" });

const Settings = z.object({
  ANTHROPIC_API_KEY: required,
  ANTHROPIC_BASE_URL: z.url().default("https://api.anthropic.com"),
  MODEL: z.string().default("claude-sonnet-5-6"),
  EFFORT: z.enum(["low", "medium", "high", "xhigh", "max"]).default("low"),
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
  if (data) return data;
  const problems = error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`);
  throw new VitrineError("misconfigured", `The service is not set up. ${problems.join("; ")}.`);
}
