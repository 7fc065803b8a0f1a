import type { Part, TurnAnswer } from "../../../protocol/conversation.ts";
import { notFound } from "../../../protocol/errors.ts";
import { confirmAccess } from "../../tenant/policy.ts";
import type { Viewer } from "../viewer.ts";
import type { TurnRunner } from "./runner.ts";

export interface TitledAnswer {
  title: string;
  parts: Part[];
}

/** One finished answer, with the conversation's title. */
export function titledAnswerOf(runner: TurnRunner, id: number): TitledAnswer {
  const { turns, about } = runner.state;
  const { status, parts } = turns.get(id).turn;
  if (status === "running") runner.refuseDuringTurn("Ask again");
  return { title: about.title, parts };
}

/** How the turn that began with this key has ended. */
export async function outcomeOf(
  runner: TurnRunner,
  key: string,
  viewer: Viewer,
): Promise<TurnAnswer> {
  const { state } = runner;
  await confirmAccess(state.env, state.about.owner.tenant, viewer.grounds);
  await state.refreshPolicy();
  state.ensureExists();
  const record = state.turns.begunWith(key);
  if (!record) throw notFound("turn");
  const turn = state.asShown(record.turn, viewer);
  if (turn.status === "running") runner.refuseDuringTurn("Ask again");
  const prose = turn.parts.flatMap((part) => (part.type === "text" ? [part.text] : []));
  return { ...turn, text: prose.join("\n\n"), usage: record.usage };
}
