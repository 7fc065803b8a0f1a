import * as z from "zod";
import { line } from "./fields.ts";
import { LIMITS } from "./limits.ts";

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
