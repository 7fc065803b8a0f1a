import type { Zod } from "./component.ts";

export const label = (z: Zod) => z.string().min(1).max(120);

export const title = (z: Zod) => z.string().max(160).optional();

export const units = (z: Zod) => ({
  prefix: z.string().max(8).optional().describe("Before each number, such as $."),
  suffix: z.string().max(16).optional().describe("After each number, such as %."),
});
