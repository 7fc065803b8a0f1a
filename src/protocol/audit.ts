import * as z from "zod";
import { NextPage, Time } from "./fields.ts";
import { OPERATOR, REMOVED, SERVICE_USER } from "./members.ts";

export const AuditEntry = z
  .object({
    at: Time,
    actor: z
      .string()
      .describe(
        `A user, \`${OPERATOR}\`, \`${SERVICE_USER}\` and a key's id, or \`${REMOVED}\` and an id.`,
      ),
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
