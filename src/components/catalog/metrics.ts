import { html } from "../../kit/html.ts";
import { drawMetric } from "../../kit/metric.ts";
import type { Draft, Zod } from "../component.ts";
import { label, units } from "../fields.ts";

export const description = "A row of key figures.";

export function schema(z: Zod) {
  const metric = z.strictObject({
    label: label(z),
    value: z.union([z.number(), z.string().min(1).max(40)]).describe("Give a year as text."),
    ...units(z),
    delta: z.string().max(24).optional().describe("A change with its sign, such as +4.2%."),
    good: z.enum(["up", "down"]).optional().describe("Which way is good news. By default, up."),
    note: z.string().max(80).optional(),
  });
  return z.strictObject({ items: z.array(metric).min(1).max(8) });
}

export function view({ items = [] }: Draft<typeof schema>) {
  return html`<div class="block-grid">${items.map(drawMetric)}</div>`;
}
