import type { Demo } from "../demo.ts";
import { text } from "../reply.ts";

export default {
  example: "What is Vitrine?",
  match: /\bwhat(?: is|['’]s) vitrine\b/i,
  steps: [
    [
      text(
        "Vitrine answers with prose and with **live widgets** that paint while the model writes ",
        "them. A widget keeps its state, and a click in it can ask the next question.\n\n",
        "When words are the better answer, as they are here, you get only words.",
      ),
    ],
  ],
} satisfies Demo;
