import * as z from "zod";
import { Mode } from "./blocks.ts";
import { line, Name } from "./fields.ts";
import { LIMITS } from "./limits.ts";

const Colour = z.string().regex(/^#[0-9a-f]{6}$/i, "must be a colour like #0f766e");

export const Brand = z.strictObject({ light: Colour, dark: Colour.optional() });
export type Brand = z.infer<typeof Brand>;

// Narrower than what URLs allow, because it is written into a Content-Security-Policy.
const Origin = z
  .string()
  .regex(
    /^https?:\/\/[a-z0-9.-]{1,253}(:\d{1,5})?\/?$/i,
    "must be an origin like https://example.com, with no path or wildcard",
  )
  .refine((origin) => URL.canParse(origin), "must be a valid origin")
  .overwrite((origin) => URL.parse(origin)?.origin ?? origin);

export const TenantSettings = z
  .strictObject({
    name: Name,
    brand: Brand.nullable().describe("The accent colour of the app and of widgets."),
    instructions: z
      .string()
      .max(LIMITS.instructionsChars)
      .overwrite((text) => text.toWellFormed())
      .describe("Added to the model's prompt."),
    models: z
      .array(line(LIMITS.nameChars))
      .min(1)
      .max(LIMITS.listEntries)
      .nullable()
      .describe("The default first. Null offers all of the deployment's."),
    mode: Mode.nullable().describe("Null: the deployment's."),
    cdn: z.boolean().describe("Widgets may also load from the public CDNs."),
    allowedOrigins: z
      .array(Origin)
      .max(LIMITS.listEntries)
      .describe("Sites that may call the API from a browser, and frame widgets."),
    retentionDays: z
      .int()
      .min(1)
      .max(3650)
      .nullable()
      .describe("A conversation is deleted this long after its last turn. Null keeps it."),
    sharing: z.boolean().describe("Users may make public links."),
    web: z.boolean().describe("The model may search and fetch from the web."),
  })
  .meta({ id: "TenantSettings" });
export type TenantSettings = z.infer<typeof TenantSettings>;

export const SettingsChange = TenantSettings.partial();
export type SettingsChange = z.infer<typeof SettingsChange>;
