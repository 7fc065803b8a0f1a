import * as z from "zod";

export const Time = z.int().describe("Unix milliseconds.");

export const NextPage = z
  .string()
  .optional()
  .describe("Pass it as `cursor` for the following page.");
