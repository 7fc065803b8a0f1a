import { html } from "../../kit/html.ts";
import type { Draft, Zod } from "../component.ts";

export const description = "The title of an answer or of a section.";

export const schema = (z: Zod) =>
  z.strictObject({
    text: z.string().min(1).max(160),
    subtitle: z.string().max(300).optional(),
  });

export function view({ text, subtitle }: Draft<typeof schema>) {
  return html`<hgroup dir="auto"><h2>${text}</h2>${subtitle && html`<p>${subtitle}</p>`}</hgroup>`;
}
