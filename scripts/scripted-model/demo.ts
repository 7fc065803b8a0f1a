import { type Question, type Reply, type Script, text } from "./reply.ts";

/** The default export of each file in `demos/`. */
export interface Demo {
  /** A question that it answers, listed when the model has no script for another. */
  example?: string;
  /** Tested against the user's message, or against what a widget sent. */
  match: RegExp;
  /** A widget's title. With it, the demo answers only that widget; without, only typed messages. */
  fromWidget?: string;
  /** The first reply, then one for each round of tool results. */
  steps: Script[];
}

const WIDGET_MESSAGE = /<widget_message title="([^"]*)"[^>]*>(.*)<\/widget_message>/s;

/** The reply of the first demonstration that matches. It sees a widget's message unwrapped. */
export function demonstrate(demos: Demo[], question: Question): Reply {
  const [, widget, said = question.text] = WIDGET_MESSAGE.exec(question.text) ?? [];
  const demo = demos.find(({ match, fromWidget }) => fromWidget === widget && match.test(said));
  const script = demo?.steps[question.step];
  if (typeof script === "function") return script({ ...question, text: said.trim() });
  return script ?? [text(question.step > 0 ? "Done." : noScript(demos))];
}

function noScript(demos: Demo[]): string {
  const examples = demos.flatMap(({ example }) => (example ? `- ${example}` : []));
  return [
    "I am a scripted model, and I have no script for that. I can answer these:",
    examples.join("\n"),
    "To ask anything else, set `ANTHROPIC_API_KEY` in `.dev.vars` and start Vitrine again.",
  ].join("\n\n");
}
