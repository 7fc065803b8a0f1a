import { randomBytes } from "node:crypto";
import { appendFileSync, chmodSync } from "node:fs";
import { namesProvider } from "../../src/agent/models/settings.ts";
import { UsageError } from "../command.ts";
import type { Settings } from "../server/settings.ts";
import { OWN_SECRETS, type Plan, refuseLocalSettings } from "./plan.ts";

/** The names of the secrets that each Worker already has. */
interface Held {
  app: string[];
  widgets: string[];
}

/** The secrets to upload: the file's, and new ones for those that neither it nor Cloudflare has. */
export function settleSecrets(plan: Plan, held: Held): Settings {
  refuseLocalSettings(held.app, "the app Worker's secrets");
  const kept = Object.fromEntries(held.app.map((name) => [name, true]));
  if (!namesProvider({ ...kept, ...plan.vars, ...plan.secrets })) {
    throw new UsageError(`A deployment needs a real model. Set ANTHROPIC_API_KEY in ${plan.file}.`);
  }

  // Both Workers need the same URL secret, and it cannot be read back from the one that has it.
  const isHeld = (name: string) =>
    held.app.includes(name) && (name !== "WIDGET_URL_SECRET" || held.widgets.includes(name));
  const made = OWN_SECRETS.filter((name) => !plan.secrets[name] && !isHeld(name)).map((name) => [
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
