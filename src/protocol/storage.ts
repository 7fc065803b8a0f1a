import * as z from "zod";
import { JsonValue } from "./json.ts";
import { LIMITS } from "./limits.ts";

/**
 * `personal` and `shared` back `window.storage`, and `local` a widget's `localStorage`. In `tally`,
 * a key is a question and its value the caller's own answer.
 */
export const StorageScope = z.enum(["personal", "shared", "local", "tally"]);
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

export const Tally = z
  .object({
    question: z.string(),
    totals: z.record(z.string(), z.int()).describe("How many gave each of the commonest answers."),
    voters: z.int().describe("How many gave any answer."),
    mine: z.string().nullable().optional().describe("The caller's answer. A push leaves it out."),
    revision: z.number().describe("Of two readings, the later has the higher."),
  })
  .meta({ id: "Tally" });
export type Tally = z.infer<typeof Tally>;

/** What has changed in the state that a widget's viewers have in common. */
export interface StateChange {
  /** Anything may have, as after a lost connection. */
  all?: true;
  keys?: string[];
  tallies?: Tally[];
}

export const StorageResult = z
  .object({
    value: z.unknown().optional().describe("For `get`; absent when there is no such key."),
    deleted: z.boolean().optional().describe("For `delete`: whether the key was there."),
    keys: z.array(z.string()).optional().describe("For `list`."),
    entries: z
      .array(z.tuple([z.string(), z.unknown()]))
      .optional()
      .describe("For `entries`."),
    tally: Tally.optional().describe("For any call in the `tally` scope."),
  })
  .meta({ id: "StorageResult" });
export type StorageResult = z.infer<typeof StorageResult>;
