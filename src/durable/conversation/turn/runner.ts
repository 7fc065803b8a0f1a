import { runTurnBehindBreaker } from "../../../agent/blocks/breaker.ts";
import type { Transcript } from "../../../agent/host.ts";
import { openingItems } from "../../../agent/opening.ts";
import { ModelError } from "../../../agent/provider.ts";
import { EMPTY_TALLY } from "../../../agent/turn-report.ts";
import type { Failure, Message } from "../../../protocol/conversation.ts";
import { fitToShow, isVitrineError, VitrineError } from "../../../protocol/errors.ts";
import type { Attachment } from "../../../protocol/files.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { startTurn } from "../../../protocol/reduce.ts";
import { NO_USAGE } from "../../../protocol/usage.ts";
import { publishReport } from "../../observability.ts";
import { confirmAccess } from "../../tenant/policy.ts";
import { labelOf } from "../attachments.ts";
import type { ConversationState } from "../state.ts";
import type { Viewer } from "../viewer.ts";
import { admit } from "./admission.ts";
import { checkpointOf, hasOutputAfter, partsUpTo, textAfter } from "./checkpoint.ts";
import { turnHostOf } from "./host.ts";
import { LiveTurn } from "./live-turn.ts";
import { type Granted, TurnMeter } from "./meter.ts";
import { StoredTranscript } from "./transcript.ts";
import type { TurnRecord } from "./turns.ts";

/** An object that no client is attached to is evicted after about 70 s, even in mid-turn. */
const KEEP_ALIVE_MS = 20_000;

/** A turn that may begin: its first call is paid for. */
interface Admitted {
  transcript: Transcript;
  granted: Granted;
  files: Attachment[];
}

/** Runs a conversation's turns, one at a time, apart from the requests that began them. */
export class TurnRunner {
  readonly state: ConversationState;
  #running: { output: LiveTurn; stop: AbortController; ended: Promise<void> } | undefined;
  #admitting: { stop: AbortController; ended: Promise<unknown> } | undefined;

  constructor(state: ConversationState) {
    this.state = state;
  }

  get live(): LiveTurn | undefined {
    return this.#running?.output;
  }

  get ended(): Promise<void> | undefined {
    return this.#running?.ended;
  }

  refuseDuringTurn(advice: string): void {
    if (!this.#running) return;
    const message = `An answer is still being written. ${advice} when it ends, or stop it first.`;
    throw new VitrineError("turn_in_progress", message);
  }

  /** Rejects if a budget or a limit does not allow the turn. It may wait for other turns to end. */
  async admit(message: Message): Promise<Admitted> {
    const { storage } = this.state;
    const transcript = new StoredTranscript(storage.sql, () => this.state.prompt);
    void storage.setAlarm(Date.now() + KEEP_ALIVE_MS);
    const stop = new AbortController();
    const files = this.state.files.all();
    const granted = files.then(() => admit(this.state, transcript, message, stop.signal));
    this.#admitting = { stop, ended: granted.catch(() => {}) };
    try {
      return { transcript, granted: await granted, files: await files };
    } finally {
      this.#admitting = undefined;
    }
  }

  /** Records the message and starts its turn. */
  begin(
    { transcript, granted, files }: Admitted,
    message: Message,
    viewer: Viewer,
    idempotencyKey: string | undefined,
  ): void {
    const { storage, turns, widgets, broadcast } = this.state;
    const previous = turns.last();
    const news = this.state.files.takeNews(files);
    const start = {
      id: (previous?.turn.id ?? 0) + 1,
      message,
      ...(news.added.length > 0 && { files: news.added.map(labelOf) }),
      startedAt: Date.now(),
    };
    const record: TurnRecord = {
      turn: startTurn(start),
      checkpoint: checkpointOf([]),
      usage: NO_USAGE,
      tally: { ...EMPTY_TALLY },
      recoveries: 0,
      viewer,
    };
    const unfinished =
      previous && hasOutputAfter(previous.checkpoint, previous.turn.parts) ? previous : undefined;
    const isRedone = unfinished && message.type === "retry";

    storage.transactionSync(() => {
      if (isRedone) this.#dropUnfinished(unfinished);
      const unfinishedText =
        unfinished && !isRedone ? textAfter(unfinished.checkpoint, unfinished.turn.parts) : "";
      const restored = widgets.takeRestored();
      const opening = { message, unfinishedText, news, restored, previous: previous?.turn.message };
      transcript.append(openingItems(transcript.items, opening));
      turns.add(record, idempotencyKey);
    });

    const output = new LiveTurn(this.state, record);
    broadcast.beginRun();
    broadcast.publish({ type: "turn_start", data: start });
    if (isRedone) {
      const snapshot = this.state.snapshot(viewer, output.turn);
      broadcast.publish({ type: "reset", data: snapshot }, snapshot.eventId);
    }
    this.#run(output, transcript, granted);
  }

  /** Takes up a turn that a restart cut short, from its last finished call. */
  recover(): void {
    const { storage, turns } = this.state;
    const record = turns.last();
    if (record?.turn.status !== "running") return;
    record.recoveries++;
    turns.save(record, record.turn.parts);
    const output = new LiveTurn(this.state, record);
    output.reset();
    const transcript = new StoredTranscript(storage.sql, () => this.state.prompt);
    if (record.recoveries <= LIMITS.recoveriesPerTurn) {
      this.#run(output, transcript);
    } else {
      const error = new VitrineError("interrupted", "The server kept restarting. Try again.");
      output.end({ reason: "error", error: failureOf(error) });
      void this.#report(output, transcript);
    }
  }

  /** The alarm goes on after a turn until the ledger has heard of its end. */
  async keepAlive(): Promise<void> {
    const { storage, tab } = this.state;
    if (this.#isBusy || tab.isClosing) await storage.setAlarm(Date.now() + KEEP_ALIVE_MS);
    await this.#endIfRevoked();
    await this.#settleIfIdle();
  }

  /** Resolves once the turn has ended. */
  async stop(): Promise<void> {
    this.#running?.stop.abort();
    this.#running?.output.reports.giveUp();
    this.#admitting?.stop.abort();
    await (this.#running ?? this.#admitting)?.ended;
    await this.#settleIfIdle();
  }

  get #isBusy(): boolean {
    return Boolean(this.#running ?? this.#admitting);
  }

  /** Otherwise the tab is already the next turn's, whose reservation must stand. */
  async #settleIfIdle(): Promise<void> {
    if (!this.#isBusy) await this.state.tab.flush().catch(console.error);
  }

  async #endIfRevoked(): Promise<void> {
    if (!this.#running) return;
    const { output, stop } = this.#running;
    const { env, about } = this.state;
    await confirmAccess(env, about.owner.tenant, output.viewer.grounds).catch((error) => {
      const { code, message } = failureOf(error);
      stop.abort(new VitrineError(code, message));
    });
  }

  #dropUnfinished(record: TurnRecord): void {
    const { parts } = record.turn;
    const turn = { ...record.turn, parts: partsUpTo(record.checkpoint, parts) };
    this.state.turns.save({ ...record, turn }, parts);
  }

  #run(output: LiveTurn, transcript: Transcript, granted?: Granted): void {
    const stop = new AbortController();
    const { signal } = stop;
    const work = async (): Promise<void> => {
      if (!granted) await this.state.storage.setAlarm(Date.now() + KEEP_ALIVE_MS);
      const meter = new TurnMeter(this.state, output, signal, granted);
      await runTurnBehindBreaker(turnHostOf(this.state, { output, transcript, meter, signal }));
    };
    const ended = work()
      .then(
        () => output.end({ reason: "done" }),
        (thrown) => {
          const error = signal.aborted ? signal.reason : thrown;
          const byUser = signal.aborted && !isVitrineError(error);
          output.end(byUser ? { reason: "stopped" } : { reason: "error", error: failureOf(error) });
        },
      )
      .finally(() => {
        this.#running = undefined;
        return this.#report(output, transcript);
      });
    this.#running = { output, stop, ended };
  }

  async #report(output: LiveTurn, { prompt }: Transcript): Promise<void> {
    const { env, tab, footprint } = this.state;
    const report = output.report(prompt);
    publishReport(env, report);
    await Promise.all([tab.close(report), footprint.report().catch(console.error)]);
  }
}

function failureOf(error: unknown): Failure {
  if (error instanceof ModelError) {
    const code = error.kind === "transient" ? "model_unavailable" : "model_rejected";
    return { code, message: error.message };
  }
  const { code, message } = fitToShow(error);
  return { code, message };
}
