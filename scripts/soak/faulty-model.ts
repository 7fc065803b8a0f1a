import type { Demo } from "../scripted-model/demo.ts";
import {
  type Cue,
  cutOff,
  eof,
  pause,
  type Question,
  type Reply,
  rawCall,
  showWidget,
  streamError,
  text,
} from "../scripted-model/reply.ts";
import type { Findings } from "./findings.ts";
import { type Plan, restMs, roll } from "./plan.ts";

const FAULTY_SHARE = 0.25;
const FAULTS = ["overload", "stall", "broken line", "stream error", "cut off", "bad JSON"] as const;

/** Each answer is made from its question, so anything lost, doubled or misplaced shows. */
export const answerTo = (question: string) => ({
  opening: `Here is ${question}.`,
  code: `<ol>${`<li>${question} é😀</li>`.repeat(20)}</ol>`,
  closing: `That was ${question}.`,
});

/** Answers with a line, a widget and a line. It may fail at any place while `isFaulty()`. */
export function faultyModel(plan: Plan, findings: Findings, isFaulty: () => boolean): Demo {
  const requests = new Map<string, number>();

  function reply({ text: question, step, results }: Question): Reply {
    const nth = (requests.get(question) ?? 0) + 1;
    requests.set(question, nth);
    const dice = (about: string) => roll(plan, question, nth, about);
    const fails = isFaulty() && dice("fails") < FAULTY_SHARE;
    const fault = fails ? FAULTS[Math.floor(dice("how") * FAULTS.length)] : undefined;
    if (fault) findings.count(`model: ${fault}`);
    if (fault === "overload") return { status: 529 };

    const cues: Record<string, Cue> = {
      stall: pause(dice("stall") * restMs(plan)),
      "broken line": eof(),
      "stream error": streamError(),
      "cut off": cutOff(),
    };
    const cue = fault && cues[fault];
    const at = (place: number, of: number) =>
      cue && Math.floor(dice("where") * of) === place ? [cue] : [];
    const { opening, code, closing } = answerTo(question);
    const isShown = step > 0 && results.some(({ isError }) => !isError);
    if (isShown) return [text(closing.slice(0, 5), ...at(0, 2), closing.slice(5)), ...at(1, 2)];

    const middle = code.indexOf("<li>", code.length / 2) + 2;
    const widget =
      fault === "bad JSON"
        ? rawCall("show_widget", `{"title": "${question}", "widget_code": [<p>}`)
        : showWidget(question, code.slice(0, middle), ...at(1, 3), code.slice(middle));
    return [...at(0, 3), ...(step === 0 ? [text(opening)] : []), widget, ...at(2, 3)];
  }

  return { match: /^t\d+_c\d+_m\d+$/, steps: Array(20).fill(reply) };
}
