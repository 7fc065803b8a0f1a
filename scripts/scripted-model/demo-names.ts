import { readdirSync } from "node:fs";
import { fromRoot } from "../root.ts";

export const DEMO_NAMES = readdirSync(fromRoot("scripts/scripted-model/demos"))
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length))
  .sort();
