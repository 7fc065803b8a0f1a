import { html } from "../../kit/html.ts";
import type { Draft, Zod } from "../component.ts";
import { title } from "../fields.ts";

export const description = "A finding, an explanation or a warning, in plain text.";

export const schema = (z: Zod) =>
  z.strictObject({
    tone: z.enum(["info", "success", "warning", "danger"]).optional(),
    title: title(z),
    text: z.string().min(1).max(4000),
  });

export function view({ tone = "info", title, text }: Draft<typeof schema>) {
  const lead = title && html`<strong>${title}</strong>`;
  return html`<div class="callout" role="note" data-tone="${tone}" dir="auto">${lead}<p>${text}</p></div>`;
}
