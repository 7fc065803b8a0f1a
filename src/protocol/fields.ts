import * as z from "zod";
import { LIMITS } from "./limits.ts";

export const Time = z.int().describe("Unix milliseconds.");

export const NextPage = z
  .string()
  .optional()
  .describe("Pass it as `cursor` for the following page.");

export const line = (maxChars: number) =>
  z
    .string()
    .max(maxChars)
    .regex(/\S/, "must not be blank")
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, "must be one line of text");

export const Name = line(LIMITS.nameChars).trim();
