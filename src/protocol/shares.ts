import * as z from "zod";
import { DeclaredQueries } from "./declared-queries.ts";
import { NextPage, Time } from "./fields.ts";

export const ShareId = z.string().regex(/^[a-z0-9]{26}$/, "must be a link's id");

/** A secret that a viewer's browser makes up for one link. It is all that identifies them. */
export const ViewerSecret = z.string().regex(/^[\w-]{22,64}$/, "must be 22 to 64 random letters");

const terms = {
  version: z
    .int()
    .positive()
    .describe(
      "Of the widget. A new link shows the current one. Setting it also takes today's data.",
    ),
  includeState: z.boolean().describe("Viewers start from a copy of what the widget has stored."),
  expiresAt: Time.refine((time) => time > Date.now(), "must be in the future")
    .max(Date.UTC(2200))
    .nullable(),
};

export const ShareRequest = z
  .union([
    z.strictObject({
      conversation: z.string(),
      widget: z.string(),
      ...z.object(terms).partial().shape,
    }),
    z.strictObject({
      conversation: z.string(),
      turn: z.int().positive().describe("Shares the blocks of its answer, and none of its prose."),
      expiresAt: terms.expiresAt.optional(),
    }),
  ])
  .meta({ id: "ShareRequest" });
export type ShareRequest = z.infer<typeof ShareRequest>;

export const ShareChange = z
  .strictObject({
    ...terms,
    refresh: z.literal(true).describe("Copies the current version, or the blocks as they are now."),
    frozen: z.boolean().describe("Votes and shared keys stay as they are."),
  })
  .partial();
export type ShareChange = z.infer<typeof ShareChange>;

/** A link as its owner sees it. */
export const Share = z
  .object({
    id: z.string(),
    url: z.string(),
    title: z.string(),
    conversation: z.string(),
    widget: z.string().optional(),
    version: z.int().optional(),
    turn: z.int().optional(),
    queries: DeclaredQueries.optional().describe("All that viewers can ask of the data."),
    includeState: z.boolean(),
    frozen: z.boolean(),
    createdAt: Time,
    expiresAt: Time.nullable(),
  })
  .meta({ id: "Share" });
export type Share = z.infer<typeof Share>;

export const SharePage = z.object({
  shares: z.array(Share).describe("Newest first."),
  next: NextPage,
});
export type SharePage = z.infer<typeof SharePage>;

/** A link as an admin or the operator sees it. */
export const TenantShare = z.object({
  ...Share.pick({ id: true, url: true, title: true, createdAt: true }).shape,
  user: z.string(),
});
export type TenantShare = z.infer<typeof TenantShare>;

export const TenantSharePage = z.object({ shares: z.array(TenantShare), next: NextPage });
export type TenantSharePage = z.infer<typeof TenantSharePage>;

/** All that the public learns of a link to a widget. */
export const SharedWidget = z
  .object({
    title: z.string(),
    url: z.string().describe("The widget's document. Signed, and good for a minute."),
    includeState: z.boolean(),
    frozen: z.boolean(),
  })
  .meta({ id: "SharedWidget" });
export type SharedWidget = z.infer<typeof SharedWidget>;
