import * as z from "zod";
import { ModelSettings } from "../agent/models/settings.ts";
import { Mode } from "../protocol/blocks.ts";

const required = z.string({ error: "is not set" });

/** The Worker reads these, and `npm run deploy` checks them before it uploads anything. */
export const Settings = z.object({
  ...ModelSettings.shape,
  MODE: Mode.default("both"),
  BREAKER_PAUSE_SECONDS: z.coerce.number().min(0).default(30),
  WIDGET_ORIGIN: required.regex(/^https?:\/\/[^/]+$/, "must be an origin, with no path"),
  WIDGET_URL_SECRET: required,
  SIGNING_SECRET: required,
  PREVIOUS_SIGNING_SECRET: z.string().optional(),
  ADMIN_TOKEN: z.string().optional(),
  // Only the local launcher sets these two.
  LOCAL: z.stringbool({ truthy: ["true"], case: "sensitive" }).default(false),
  SCRIPTED: z.stringbool().default(false),
});
export type Settings = z.infer<typeof Settings>;
