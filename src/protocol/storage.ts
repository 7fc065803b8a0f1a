import * as z from "zod";
import { JsonValue } from "./json.ts";
import { LIMITS } from "./limits.ts";

/** `personal` and `shared` back `window.storage`; `local` backs a widget's `localStorage`. */
export const StorageScope = z.enum(["personal", "shared", "local"]);
export type StorageScope = z.infer<typeof StorageScope>;

const keyText = z
  .string()
  .max(LIMITS.storageKeyChars)
  .refine((key) => key.isWellFormed(), "must not hold half of a surrogate pair");

export const StorageKey = keyText.min(1);

/** One call on a widget's storage. It has the same shape from the frame to the database. */
export const StorageCall = z
  .discriminatedUnion("op", [
    z.object({ op: z.literal("get"), scope: StorageScope, key: StorageKey }),
    z.object({ op: z.literal("set"), scope: StorageScope, key: StorageKey, value: JsonValue }),
    z.object({ op: z.literal("delete"), scope: StorageScope, key: StorageKey }),
    z.object({ op: z.literal("list"), scope: StorageScope, prefix: keyText }),
    z.object({ op: z.literal("entries"), scope: StorageScope }),
  ])
  .meta({ id: "StorageCall" });
export type StorageCall = z.infer<typeof StorageCall>;

export const StorageResult = z
  .object({
    value: z.unknown().optional().describe("For `get`; absent when there is no such key."),
    deleted: z.boolean().optional().describe("For `delete`: whether the key was there."),
    keys: z.array(z.string()).optional().describe("For `list`."),
    entries: z
      .array(z.tuple([z.string(), z.unknown()]))
      .optional()
      .describe("For `entries`."),
  })
  .meta({ id: "StorageResult" });
export type StorageResult = z.infer<typeof StorageResult>;
