import { readFileSync } from "node:fs";
import * as z from "zod";
import { UsageError } from "../command.ts";

export const Form = z.enum(["text", "chart", "table", "diagram", "interactive", "metrics"]);
export type Form = z.infer<typeof Form>;

const Question = z.object({
  id: z.string().regex(/^[\w-]+$/),
  text: z.string().min(1),
  /** Any one of these makes a sensible answer. */
  expects: z.array(Form).min(1),
});
export type Question = z.infer<typeof Question>;

export const Questions = z
  .array(Question)
  .refine((all) => new Set(all.map(({ id }) => id)).size === all.length, "ids must be unique");

export const Piece = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: z.string() }),
  z.object({ type: z.literal("widget"), title: z.string(), code: z.string() }),
  z.object({ type: z.literal("block"), component: z.string(), props: z.unknown() }),
]);
export type Piece = z.infer<typeof Piece>;

/** What the user was left with, which is enough to play the answer again with no model. */
export const SavedReply = z.object({
  question: Question,
  model: z.string(),
  promptVersion: z.string(),
  pieces: z.array(Piece),
  /** Faults of the turn itself, which playing its pieces again would not show. */
  faults: z.array(z.string()),
  repairs: z.int(),
  costMicros: z.number(),
  durationMs: z.number(),
  judge: z.string(),
  /** Missing if the judge gave none, and then `reason` says why. */
  score: z.int().min(1).max(5).optional(),
  reason: z.string(),
});
export type SavedReply = z.infer<typeof SavedReply>;

export const Baseline = z.object({
  model: z.string(),
  promptVersion: z.string(),
  judge: z.string(),
  scores: z.record(z.string(), z.number()),
});
export type Baseline = z.infer<typeof Baseline>;

/** A reply, and what a browser made of it. */
export interface Result {
  reply: SavedReply;
  errors: string[];
  forms: Form[];
  screenshot: string;
}

export function readRecord<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(readFileSync(file, "utf8")));
  } catch (error) {
    const reason = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw new UsageError(`Cannot read ${file}: ${reason}`);
  }
}
