import { EventEmitter, once } from "node:events";
import { mkdtempDisposable } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Provider } from "../../src/agent/provider.ts";
import type { TurnReport } from "../../src/agent/turn-report.ts";
import { startServer } from "../server/server.ts";
import type { Settings } from "../server/settings.ts";
import { grade } from "./judge.ts";
import type { Question, Result } from "./records.ts";
import { type Venue, visit } from "./visit.ts";

/** Puts each question to the configured model, through the whole product on throwaway state. */
export async function* askModel(
  questions: Question[],
  { settings, judge, ...venue }: { settings: Settings; judge: Provider } & Omit<Venue, "url">,
): AsyncGenerator<Result> {
  // These two belong to the server that the file is meant for, not to this private one.
  const { ADMIN_TOKEN: _token, WIDGET_ORIGIN: _origin, ...kept } = settings;
  // After three failures the breaker would answer, and be judged, in the model's place.
  const own = { ...kept, BREAKER_PAUSE_SECONDS: "0" };
  const log = new EventEmitter();
  const onLog = (line: string) =>
    line.startsWith('{"event":"turn"') ? log.emit("turn", JSON.parse(line)) : console.error(line);
  await using state = await mkdtempDisposable(join(tmpdir(), "vitrine-eval-"));
  const server = await startServer({ port: 0, stateDir: state.path, settings: own, onLog });
  try {
    for (const question of questions) {
      const logged = once(log, "turn") as Promise<[TurnReport]>;
      const { pieces, faults, ...seen } = await visit(question, { ...venue, url: server.url });
      const [{ model, promptVersion, repairs, costMicros, durationMs }] = await logged;
      const figures = { model, promptVersion, repairs, costMicros, durationMs };
      const verdict = await grade(judge, question, pieces);
      yield { ...seen, reply: { question, ...figures, pieces, faults, ...verdict } };
    }
  } finally {
    await server.kill();
  }
}
