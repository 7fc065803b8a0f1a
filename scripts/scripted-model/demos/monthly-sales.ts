import type { Demo } from "../demo.ts";
import { text } from "../reply.ts";
import { salesChart } from "./samples/sales.ts";

export default {
  example: "Show monthly sales as a bar chart",
  match: /\bbar ?(chart|graph)|\bsales\b/i,
  steps: [
    [text("Here is a year of sample sales."), salesChart],
    [
      text(
        "Sales more than doubled from January to December, with a pause in the summer. ",
        "The last quarter alone brought in **a third of the year**.",
      ),
    ],
  ],
} satisfies Demo;
