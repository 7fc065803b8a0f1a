import * as z from "zod";
import { line, NextPage, Time } from "./fields.ts";
import { LIMITS } from "./limits.ts";

/** The admin that an API key acts as. All of a tenant's keys share it, so one can replace another. */
export const SERVICE_USER = "@service";
/** The operator, in the audit log. */
export const OPERATOR = "@operator";

/** Stands for a member who has been removed, in the audit log. */
export const REMOVED = "@removed";

/** The audit log adds an id to some of these, after a space. */
const RESERVED = [SERVICE_USER, OPERATOR, REMOVED];

export const UserId = line(LIMITS.userChars)
  .refine((user) => !RESERVED.some((name) => `${user} `.startsWith(`${name} `)), "is reserved")
  .refine((user) => user !== "." && user !== "..", "cannot stand in a path")
  .describe("Your own name for the user, such as an id or an email address. Case matters.");

export const Role = z.enum(["member", "admin"]);
export type Role = z.infer<typeof Role>;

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
