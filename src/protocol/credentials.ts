import * as z from "zod";
import { Name, Time } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { UserId } from "./members.ts";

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
