import type { Demo } from "../demo.ts";
import { call, type Question, text } from "../reply.ts";
import { SALES_TITLE, salesChart } from "./samples/sales.ts";

const edit = call("edit_widget", {
  title: SALES_TITLE,
  edits: [{ old: 'type="bar"', new: 'type="line" colors="teal"' }],
});

const done = text(
  "It is a line now. That took one small edit, and the arrows on the card lead back to the bars.",
);

const failed = ({ results }: Question) => results.some((result) => result.isError);

export default {
  example: "Turn the sales chart into a line chart",
  match: /\bline (chart|graph)|\b(into|to|as|it) a line\b/i,
  steps: [
    [edit],
    // The edit fails if this conversation has no bars to change, so draw them and try again.
    (question) => (failed(question) ? [text("I need the bars first."), salesChart, edit] : [done]),
    [done],
  ],
} satisfies Demo;
