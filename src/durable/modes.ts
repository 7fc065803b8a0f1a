import type { Mode } from "../protocol/blocks.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { Env } from "./env.ts";
import { settingsOf } from "./settings.ts";

/** The tenant's mode, or the deployment's if it has chosen none. */
export function modeOf(env: Env, policy: { mode: Mode | null }): Mode {
  return policy.mode ?? settingsOf(env).MODE;
}

export function refuseWithoutWidgets(mode: Mode): void {
  if (mode === "components") throw new VitrineError("forbidden", "Widgets are turned off here.");
}
