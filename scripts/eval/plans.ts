import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { modelOf, modelsOnOffer } from "../../src/agent/models/resolve.ts";
import { ModelSettings, namesProvider } from "../../src/agent/models/settings.ts";
import { connect } from "../../src/agent/providers/connect.ts";
import { UsageError } from "../command.ts";
import { readSettings } from "../server/settings.ts";
import { askModel } from "./ask-model.ts";
import { recheck } from "./recheck.ts";
import { Questions, type Result, readRecord, SavedReply } from "./records.ts";
import type { Venue } from "./visit.ts";

/** A run whose inputs have been read and checked, before anything is built or spent. */
interface Plan {
  total: number;
  run(venue: Omit<Venue, "url">): AsyncIterable<Result>;
}

export function planQuestions(flags: {
  vars: string;
  questions: string;
  only: string;
  judge?: string;
}): Plan {
  const settings = existsSync(flags.vars) ? readSettings(flags.vars) : {};
  if (!namesProvider(settings)) {
    throw new UsageError(`${flags.vars} sets up no model. Only --recheck works without one.`);
  }
  const { data: models, error } = ModelSettings.safeParse(settings);
  if (!models) throw new UsageError(z.prettifyError(error));
  const judge = connect(
    models,
    flags.judge ? modelOf(flags.judge, models) : modelsOnOffer(models)[0],
  );
  const questions = readRecord(flags.questions, Questions).filter(({ id }) =>
    id.includes(flags.only),
  );
  return {
    total: questions.length,
    run: (venue) => askModel(questions, { ...venue, settings, judge }),
  };
}

export function planRecheck(folder: string, only: string): Plan {
  const replies = globSync("*.reply.json", { cwd: folder })
    .sort()
    .map((file) => readRecord(join(folder, file), SavedReply))
    .filter(({ question }) => question.id.includes(only));
  return { total: replies.length, run: (venue) => recheck(replies, venue) };
}
