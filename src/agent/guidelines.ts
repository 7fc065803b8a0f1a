import * as z from "zod";
import art from "../../guidelines/art.md";
import chart from "../../guidelines/chart.md";
import dataViz from "../../guidelines/data_viz.md";
import diagram from "../../guidelines/diagram.md";
import elicitation from "../../guidelines/elicitation.md";
import interactive from "../../guidelines/interactive.md";
import mockup from "../../guidelines/mockup.md";
import desktop from "../../guidelines/platform-desktop.md";
import phone from "../../guidelines/platform-phone.md";
import { lenientList } from "./tool.ts";

const MODULES = { diagram, chart, data_viz: dataViz, interactive, mockup, art, elicitation };
const PLATFORMS = { phone, desktop };

function keyOf<Table extends object>(table: Table): z.ZodEnum<{ [K in keyof Table & string]: K }> {
  return z.enum(Object.keys(table) as (keyof Table & string)[]);
}

export const GuidelinesRequest = z.object({
  modules: lenientList(z.array(keyOf(MODULES)).min(1)),
  platform: keyOf(PLATFORMS).optional().catch(undefined).describe("If the user named one."),
});

export function guidelinesFor({ modules, platform }: z.infer<typeof GuidelinesRequest>): string {
  const pages = [...new Set(modules)].map((module) => MODULES[module]);
  return [...pages, ...(platform ? [PLATFORMS[platform]] : [])].join("\n");
}
