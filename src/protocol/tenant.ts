import * as z from "zod";
import { Allowance } from "./allowance.ts";
import { Name, NextPage, Time } from "./fields.ts";

/** The tenant, and its admin, under `npm start` with no `ADMIN_TOKEN`. */
export const LOCAL = "local";
export const TenantId = z.string().regex(/^[a-z0-9]{1,32}$/, "must be a tenant's id");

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
