import type { StepEnd, TurnOutput } from "../../../agent/host.ts";
import { costOf } from "../../../agent/models/cost.ts";
import type { Prompt } from "../../../agent/provider.ts";
import { reportOf, type Tally, type TurnReport, tallyEvent } from "../../../agent/turn-report.ts";
import type { BlockEvent } from "../../../protocol/blocks.ts";
import type { Part, Turn, Usage } from "../../../protocol/conversation.ts";
import type { EventData, TurnEvent } from "../../../protocol/events.ts";
import { reduceTurn } from "../../../protocol/reduce.ts";
import { reduceBlock, turnNamedBy } from "../../../protocol/reduce-block.ts";
import type { RenderReport } from "../../../protocol/requests.ts";
import { addUsage } from "../../../protocol/usage.ts";
import { afterTurn } from "../events/broadcast.ts";
import type { ConversationState } from "../state.ts";
import type { Viewer } from "../viewer.ts";
import { checkpointOf, hasOutputAfter, partsUpTo } from "./checkpoint.ts";
import { RenderReports } from "./render-reports.ts";
import type { TurnRecord } from "./turns.ts";

export type Ending = Omit<EventData<"turn_end">, "usage">;

/** The turn that is running, as subscribers see it. Only commits reach the database. */
export class LiveTurn implements TurnOutput {
  readonly reports = new RenderReports();
  readonly #state: ConversationState;
  readonly #record: TurnRecord;
  #storedParts: Part[];

  constructor(state: ConversationState, record: TurnRecord) {
    this.#state = state;
    this.#record = record;
    this.#storedParts = record.turn.parts;
  }

  get turn(): Turn {
    return this.#record.turn;
  }

  get stepEnd(): StepEnd | undefined {
    return this.#record.stepEnd;
  }

  get tally(): Tally {
    return this.#record.tally;
  }

  get viewer(): Viewer {
    return this.#record.viewer;
  }

  emit(event: TurnEvent): void {
    const { broadcast } = this.#state;
    this.#record.turn = reduceTurn(this.turn, event);
    this.#record.tally = tallyEvent(this.#record.tally, event, Date.now() - this.turn.startedAt);
    if (event.type === "block") this.#replaceInEarlierTurn(event.data);
    broadcast.publish(event);
    if (event.type === "widget_end" && event.data.status === "ready" && broadcast.hasReporter) {
      this.reports.expect(event.data.id);
    }
  }

  /** The object's output gate holds back events from `change` until its writes are on disk. */
  commit(change: () => void, stepEnd?: StepEnd): void {
    this.#state.storage.transactionSync(() => {
      change();
      this.#record.stepEnd = stepEnd;
      this.#record.checkpoint = checkpointOf(this.turn.parts);
      this.#save();
    });
  }

  rewind(): void {
    const { checkpoint } = this.#record;
    if (!hasOutputAfter(checkpoint, this.turn.parts)) return;
    this.#record.turn = { ...this.turn, parts: partsUpTo(checkpoint, this.turn.parts) };
    this.reset();
  }

  reset(): void {
    this.#state.broadcast.reset(() => this.#state.snapshot(this.viewer, this.turn));
  }

  countCall(): void {
    this.#record.tally.toolCalls++;
  }

  notePause(): void {
    this.#record.tally.isPaused = true;
  }

  /** Takes one request's usage at a time, because its price may depend on its length. */
  addUsage(usage: Usage): void {
    this.#record.usage = addUsage(this.#record.usage, usage);
    this.#record.tally.costMicros += costOf(this.#state.model, usage);
  }

  report(prompt: Prompt): TurnReport {
    const { owner, model } = this.#state.about;
    return reportOf(this.#record, { tenant: owner.tenant, model: model.id, prompt });
  }

  receiveReport({ call, errors, height }: RenderReport): void {
    const parts = this.turn.parts.map((part) =>
      part.type === "widget" && part.status === "ready" && part.id === call
        ? { ...part, height: part.height ?? height }
        : part,
    );
    this.#record.turn = { ...this.turn, parts };
    this.reports.receive(call, errors);
  }

  /** What came after the last commit stays on screen, but the transcript does not back it. */
  end(ending: Ending): void {
    const event: TurnEvent = { type: "turn_end", data: { ...ending, usage: this.#record.usage } };
    this.#record.turn = reduceTurn(this.turn, event);
    this.reports.giveUp();
    try {
      this.#save();
      this.#state.broadcast.publish(event, afterTurn(this.turn.id));
    } finally {
      this.#state.broadcast.closeAll();
    }
  }

  /** A replacement is emitted inside a commit, so this write lands with the call that made it. */
  #replaceInEarlierTurn(event: BlockEvent): void {
    const id = turnNamedBy(event);
    if (id === undefined || id === this.turn.id) return;
    const { turns } = this.#state;
    const { turn } = turns.get(id);
    turns.replaceParts(turn, reduceBlock(turn.parts, event));
  }

  #save(): void {
    this.#state.turns.save(this.#record, this.#storedParts);
    this.#storedParts = this.turn.parts;
  }
}
