import { setTimeout as sleep } from "node:timers/promises";
import { type Api, LiveConversation, type ReceivedEvent } from "../../src/client/index.ts";
import { wait } from "../../src/client/retry.ts";
import type { Turn } from "../../src/protocol/conversation.ts";
import type { Findings } from "./findings.ts";
import { type Plan, restMs, roll } from "./plan.ts";

const POLL_MS = 200;
const DROP_SHARE = 0.02;
const STOP_SHARE = 0.05;
const DUE_REFUSAL = /too little left|set aside|stopped before it began/;

/** One person in one conversation, on the product's own client. It notes all that it is told. */
export class Talker {
  readonly name: string;
  readonly live: LiveConversation;
  /** The messages that began a turn, in order. */
  readonly accepted: string[] = [];
  /** Each turn as a reader saw it end. */
  readonly endedTurns: Turn[] = [];
  /** Each widget that was said to be ready, with the question that it answers. */
  readonly widgets = new Map<string, string>();
  /** The widgets whose storage has confirmed a write of their question. */
  readonly written = new Set<string>();
  readonly #plan: Plan;
  readonly #findings: Findings;
  #messages = 0;

  constructor(name: string, api: Api, plan: Plan, findings: Findings) {
    this.name = name;
    this.live = new LiveConversation(api);
    this.#plan = plan;
    this.#findings = findings;
  }

  /** Asks, rests and asks again until `over`. It gives up on a turn at `overdue`. */
  async talk(over: AbortSignal, overdue: AbortSignal): Promise<void> {
    for (;;) {
      await wait(over, roll(this.#plan, this.name, this.#messages, "rest") * restMs(this.#plan));
      if (over.aborted) return;
      await this.ask(overdue, { isRestless: true });
      await this.#write();
    }
  }

  /** The turn once it has ended, or nothing if it was refused or is stuck. */
  async ask(overdue: AbortSignal, { isRestless = false } = {}): Promise<Turn | undefined> {
    const { live } = this;
    const question = `${this.name}_m${++this.#messages}`;
    const dice = (...about: (string | number)[]) =>
      isRestless ? roll(this.#plan, question, ...about) : 1;
    const stopAt = dice("stops") < STOP_SHARE ? Math.floor(dice("when") * 8) : undefined;
    using _ = { [Symbol.dispose]: live.subscribe((_state, event) => this.#note(event)) };
    live.send({ text: question });

    for (let polls = 0; !overdue.aborted; polls++) {
      await sleep(POLL_MS);
      const [unsent] = live.state.unsent;
      const turn = live.state.conversation?.turns[this.accepted.length];
      if (unsent?.status === "refused") {
        this.#findings.count("turns: refused");
        this.#findings.require(DUE_REFUSAL.test(unsent.reason), `Refused: ${unsent.reason}`);
        live.withdraw(unsent);
        return undefined;
      }
      if (!unsent && turn && turn.status !== "running") {
        this.#findings.count(`turns: ${turn.error?.code ?? turn.status}`);
        this.accepted.push(question);
        this.endedTurns.push(turn);
        return turn;
      }
      // The server may be down, and then the turn just goes on.
      if (polls === stopAt) await live.stop().catch(() => {});
      if (dice("drops", polls) < DROP_SHARE) {
        this.#findings.count("clients: dropped");
        live.reconnect();
      }
    }
    this.#findings.require(false, `Stuck: the turn of ${question} never ended.`);
    for (const unsent of live.state.unsent) live.withdraw(unsent);
    return undefined;
  }

  #note(event?: ReceivedEvent): void {
    if (event?.type !== "widget_end" || event.data.status !== "ready") return;
    this.widgets.set(event.data.widget, `${this.name}_m${this.#messages}`);
  }

  async #write(): Promise<void> {
    const [widget, value] = [...this.widgets].at(-1) ?? [];
    const { id } = this.live.state;
    if (!id || !widget || !value || this.written.has(widget)) return;
    const call = { op: "set", scope: "personal", key: "question", value } as const;
    // A write with no answer was promised nothing.
    const answer = await this.live.api.storage(id, widget, call).catch(() => undefined);
    if (answer) this.written.add(widget);
  }
}
