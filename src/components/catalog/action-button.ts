import { html } from "../../kit/html.ts";
import type { Draft, Props, Surface, Zod } from "../component.ts";

export const description =
  "Offers another view of one block. A click asks you for that block's replacement.";

export const schema = (z: Zod) =>
  z.strictObject({
    label: z.string().min(1).max(60),
    request: z.string().min(1).max(500).describe("What a click asks of you."),
    target: z
      .string()
      .max(40)
      .optional()
      .describe("The id of the block to replace. By default, the nearest one above the buttons."),
  });

export const action = (props: Props<typeof schema>) => props;

export function view({ label }: Draft<typeof schema>, { interactive }: Surface) {
  return html`${interactive && html`<button type="button" class="button" dir="auto">${label}</button>`}`;
}
