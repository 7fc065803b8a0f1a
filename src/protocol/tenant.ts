import * as z from "zod";
import { Allowance } from "./allowance.ts";
import { Mode } from "./blocks.ts";
import { NextPage, Time } from "./fields.ts";
import { LIMITS } from "./limits.ts";

/** The tenant, and its admin, under `npm start` with no `ADMIN_TOKEN`. */
export const LOCAL = "local";
/** The admin that an API key acts as. All of a tenant's keys share it, so one can replace another. */
export const SERVICE_USER = "@service";
/** The operator, in the audit log. */
export const OPERATOR = "@operator";

const line = (maxChars: number) =>
  z
    .string()
    .max(maxChars)
    .regex(/\S/, "must not be blank")
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text");

const Name = line(LIMITS.nameChars).trim();

export const TenantId = z.string().regex(/^[a-z0-9]{1,32}$/, "must be a tenant's id");

export const UserId = line(LIMITS.userChars)
  .refine((user) => ![SERVICE_USER, OPERATOR, ".", ".."].includes(user), "is reserved")
  .describe("Your own name for the user, such as an id or an email address. Case matters.");

export const Role = z.enum(["member", "admin"]);
export type Role = z.infer<typeof Role>;

// Settings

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

export const OidcRequest = z.strictObject({
  issuer: z.url({ protocol: /^https?$/ }).max(LIMITS.credentialChars),
  clientId: line(LIMITS.credentialChars),
  clientSecret: line(LIMITS.credentialChars),
  userClaim: z
    .enum(["email", "sub"])
    .default("email")
    .describe("What names the user. An address counts only if the provider has verified it."),
  domains: z
    .array(z.hostname().toLowerCase())
    .max(LIMITS.listEntries)
    .default([])
    .describe("Whoever has a verified address at one of these becomes a member on signing in."),
  anyone: z.boolean().default(false).describe("So does anyone whom the provider signs in."),
});
export type OidcRequest = z.infer<typeof OidcRequest>;

export const OidcStatus = z.object({
  provider: z.object(OidcRequest.omit({ clientSecret: true }).shape).nullable(),
  signInUrl: z.string().describe("Where the tenant's people sign in."),
  redirectUri: z.string().describe("Register it with the provider."),
});
export type OidcStatus = z.infer<typeof OidcStatus>;

// Members and their credentials

export const Member = z
  .object({
    user: z.string(),
    role: Role,
    createdAt: Time,
    invitedUntil: Time.nullable().describe("When their unused invitation expires."),
  })
  .meta({ id: "Member" });
export type Member = z.infer<typeof Member>;

export const MemberPage = z.object({ members: z.array(Member), next: NextPage });
export type MemberPage = z.infer<typeof MemberPage>;

export const RoleRequest = z.strictObject({ role: Role });

export const InvitationRequest = z.strictObject({
  user: UserId,
  role: Role.optional().describe("By default the role that they have, or else `member`."),
});
export type InvitationRequest = z.infer<typeof InvitationRequest>;

export const Invitation = z.object({
  url: z.string().describe("Works once, and replaces the user's earlier link."),
  expiresAt: Time,
});
export type Invitation = z.infer<typeof Invitation>;

export const InvitationPreview = z.object({ tenant: z.string(), user: z.string(), role: Role });
export type InvitationPreview = z.infer<typeof InvitationPreview>;

export const SignInRequest = z.object({ token: z.string().max(LIMITS.credentialChars) });

export const KeyRequest = z.strictObject({
  name: Name.default("API key"),
  user: UserId.optional().describe("Makes it this user's key, with only a member's rights."),
});
export type KeyRequest = z.infer<typeof KeyRequest>;

export const Key = z
  .object({
    id: z.string(),
    name: z.string(),
    user: z.string().nullable().describe("The member that it acts as. Null: an admin."),
    hint: z.string().describe("Its last four characters."),
    createdAt: Time,
  })
  .meta({ id: "Key" });
export type Key = z.infer<typeof Key>;

export const KeyList = z.object({ keys: z.array(Key) });
export type KeyList = z.infer<typeof KeyList>;

export const NewKey = z.object({ ...Key.shape, apiKey: z.string().describe("Shown only once.") });
export type NewKey = z.infer<typeof NewKey>;

export const TokenRequest = z.object({
  user: UserId,
  ttlSeconds: z.int().min(1).max(LIMITS.tokenSeconds).default(LIMITS.tokenSeconds),
});

export const Token = z.object({ token: z.string(), expiresAt: Time });
export type Token = z.infer<typeof Token>;

// The audit log

export const AuditEntry = z
  .object({
    at: Time,
    actor: z.string().describe(`A user, \`${OPERATOR}\`, or \`${SERVICE_USER}\` and a key's id.`),
    action: z.string().describe("Such as `key.created`."),
    detail: z.string(),
  })
  .meta({ id: "AuditEntry" });
export type AuditEntry = z.infer<typeof AuditEntry>;

export const AuditPage = z.object({
  entries: z.array(AuditEntry).describe("Newest first."),
  next: NextPage,
});
export type AuditPage = z.infer<typeof AuditPage>;

// What only the operator sets

// Strict, so that a misspelt budget is not quietly replaced by the default.
export const TenantRequest = z.strictObject({ name: Name, ...Allowance.partial().shape });
export type TenantRequest = z.infer<typeof TenantRequest>;

export const NewTenant = z.object({
  id: z.string(),
  apiKey: z.string().describe("Shown only once."),
});

export const TenantChange = z
  .strictObject({ name: Name, suspended: z.boolean(), ...Allowance.shape })
  .partial();
export type TenantChange = z.infer<typeof TenantChange>;

export const Tenant = z
  .object({
    id: z.string(),
    name: z.string(),
    createdAt: Time,
    suspended: z.boolean(),
    spentMicros: z.int().describe("This month, in millionths of a dollar."),
    ...Allowance.shape,
  })
  .meta({ id: "Tenant" });
export type Tenant = z.infer<typeof Tenant>;

export const TenantPage = z.object({ tenants: z.array(Tenant), next: NextPage });
export type TenantPage = z.infer<typeof TenantPage>;

export const Deletion = z.object({
  finished: z.boolean().describe("If not, access has ended and the rest is deleted by itself."),
});
export type Deletion = z.infer<typeof Deletion>;
