import type { Turn } from "../../src/protocol/conversation.ts";
import { answerTo } from "./faulty-model.ts";
import type { Findings } from "./findings.ts";
import type { Talker } from "./talker.ts";

const questionOf = ({ message }: Turn) => ("text" in message ? message.text : "");

/** A turn without what may rightly differ between two readings, such as signed URLs. */
function outlineOf(turn: Turn): string {
  const parts = turn.parts.map((part) => {
    if (part.type === "text") return part.text;
    return part.type === "widget" && part.status === "ready" ? `[${part.title}]` : "";
  });
  return `${questionOf(turn)} ${turn.status}: ${parts.join("")}`;
}

/** Holds what the server has against all that it acknowledged. */
export async function auditConversation(talker: Talker, findings: Findings): Promise<void> {
  const { name, accepted, live } = talker;
  const id = await live.ensureCreated();
  const { turns, widgets } = await live.api.read(id);
  const questions = turns.map(questionOf);
  findings.require(
    questions.join() === accepted.join(),
    `Lost or doubled: ${name} has the messages ${questions}, and not ${accepted}.`,
  );

  for (const seen of talker.endedTurns) {
    const stored = turns[seen.id - 1];
    const [before, now] = [outlineOf(seen), stored && outlineOf(stored)];
    findings.require(before === now, `Changed: a reader saw "${before}", which is now "${now}".`);
  }

  for (const turn of turns) {
    const question = questionOf(turn);
    const { opening, closing } = answerTo(question);
    const whole = `${question} ${turn.status}: ${opening}[${question}]${closing}`;
    const outline = outlineOf(turn);
    const isRight = turn.status === "done" ? outline === whole : whole.startsWith(outline);
    findings.require(isRight, `Lost or doubled: the answer is "${outline}".`);
    findings.require(turn.error?.code !== "internal", `Internal error: ${question}.`);
  }

  const shown = turns.flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === "widget" && part.status === "ready" ? part.widget : [])),
  );
  findings.require(
    shown.length === widgets.length,
    `Lost or doubled: ${name} shows ${shown.length} widgets, and holds ${widgets.length}.`,
  );

  for (const [widget, question] of talker.widgets) {
    const stored = shown.includes(widget) ? await live.api.widget(id, widget) : undefined;
    findings.require(stored?.code === answerTo(question).code, `Lost: the widget of ${question}.`);
    if (!stored || !talker.written.has(widget)) continue;
    const call = { op: "get", scope: "personal", key: "question" } as const;
    const { value } = await live.api.storage(id, widget, call);
    findings.require(value === question, `Lost: what the widget of ${question} stored.`);
    findings.count("storage: writes read back");
  }
}
