import { runTurnBehindBreaker } from "../../../agent/blocks/breaker.ts";
import type { Transcript } from "../../../agent/host.ts";
import type { Message } from "../../../protocol/conversation.ts";
import { VitrineError } from "../../../protocol/errors.ts";
import { LIMITS } from "../../../protocol/limits.ts";
import { publishReport } from "../../observability.ts";
import { confirmAccess } from "../../tenant/policy.ts";
import type { ConversationState } from "../state.ts";
import { type Admitted, admit } from "./admission.ts";
import { endingAfter, failureOf } from "./failure.ts";
import { turnHostOf } from "./host.ts";
import { LiveTurn } from "./live-turn.ts";
import { type Granted, TurnMeter } from "./meter.ts";
import { openTurn, type SentMessage } from "./opening.ts";
import { StoredTranscript } from "./transcript.ts";

/** An object that no client is attached to is evicted after about 70 s, even in mid-turn. */
const KEEP_ALIVE_MS = 20_000;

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
    void this.#setAlarm();
    const stop = new AbortController();
    const admitted = admit(this.state, message, stop.signal);
    this.#admitting = { stop, ended: admitted.catch(() => {}) };
    try {
      return await admitted;
    } finally {
      this.#admitting = undefined;
    }
  }

  /** Records the message and starts its turn. */
  begin(admitted: Admitted, sent: SentMessage): void {
    this.#run(openTurn(this.state, admitted, sent), admitted.transcript, admitted.granted);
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
    if (this.#isBusy || this.state.tab.isClosing) await this.#setAlarm();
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

  #setAlarm(): Promise<void> {
    return this.state.storage.setAlarm(Date.now() + KEEP_ALIVE_MS);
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

  #run(output: LiveTurn, transcript: Transcript, granted?: Granted): void {
    const stop = new AbortController();
    const { signal } = stop;
    const work = async (): Promise<void> => {
      if (!granted) await this.#setAlarm();
      const meter = new TurnMeter(this.state, output, signal, granted);
      await runTurnBehindBreaker(turnHostOf(this.state, { output, transcript, meter, signal }));
    };
    const ended = work()
      .then(
        () => output.end({ reason: "done" }),
        (error) => output.end(endingAfter(error, signal)),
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
