import { randomBytes } from "node:crypto";
import { appendFileSync, chmodSync } from "node:fs";
import { UsageError } from "../command.ts";
import type { Settings } from "../server/settings.ts";
import { type Plan, refuseLocalSettings } from "./plan.ts";

const GENERATED = ["ADMIN_TOKEN", "SIGNING_SECRET", "WIDGET_URL_SECRET"];
const MODEL_SETTINGS = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "OPENAI_BASE_URL"];

/** The names of the secrets that each Worker already has. */
export interface Held {
  app: string[];
  widgets: string[];
}

/** The secrets to upload: the file's, and new ones for those that neither it nor Cloudflare has. */
export function settleSecrets(plan: Plan, held: Held): Settings {
  refuseLocalSettings(held.app, "the app Worker's secrets");
  const known = [...Object.keys({ ...plan.vars, ...plan.secrets }), ...held.app];
  if (!MODEL_SETTINGS.some((name) => known.includes(name))) {
    throw new UsageError(`A deployment needs a real model. Set ANTHROPIC_API_KEY in ${plan.file}.`);
  }

  // Both Workers need the same URL secret, and it cannot be read back from the one that has it.
  const isHeld = (name: string) =>
    held.app.includes(name) && (name !== "WIDGET_URL_SECRET" || held.widgets.includes(name));
  const made = GENERATED.filter((name) => !plan.secrets[name] && !isHeld(name)).map((name) => [
    name,
    randomBytes(32).toString("hex"),
  ]);

  // Saved before any upload, so that a run which is cut short is finished with the same ones.
  if (made.length > 0) {
    chmodSync(plan.file, 0o600);
    appendFileSync(plan.file, `\n${made.map((pair) => `${pair.join("=")}\n`).join("")}`);
  }
  return { ...plan.secrets, ...Object.fromEntries(made) };
}
