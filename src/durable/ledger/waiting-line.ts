import { LIMITS } from "../../protocol/limits.ts";
import { budgetIsBusy } from "./refusals.ts";
import type { Bid, Grant } from "./terms.ts";

interface Waiting {
  bid: Bid;
  answer: PromiseWithResolvers<Grant>;
  patience: ReturnType<typeof setTimeout>;
}

/** Bids that wait for others' reservations to come back. After a restart, they are sent again. */
export class WaitingLine {
  readonly #byConversation = new Map<string, Waiting>();

  /** The bids of turns that have not begun, and so have no reservation to count them by. */
  get openings(): Bid[] {
    return Array.from(this.#byConversation.values(), ({ bid }) => bid).filter((bid) => bid.opening);
  }

  join(conversation: string, bid: Bid): Promise<Grant> {
    const answer = Promise.withResolvers<Grant>();
    const patience = setTimeout(() => this.dismiss(conversation), LIMITS.budgetWaitMs);
    this.#byConversation.set(conversation, { bid, answer, patience });
    return answer.promise;
  }

  dismiss(conversation: string): void {
    this.#take(conversation)?.reject(budgetIsBusy());
  }

  /** Gives each bid a try, oldest first, and turns that are under way before new ones. */
  serve(tryToGrant: (conversation: string, bid: Bid) => Grant | undefined): void {
    const isNew = ({ bid }: Waiting): number => Number(bid.opening !== undefined);
    const line = [...this.#byConversation].sort(([, a], [, b]) => isNew(a) - isNew(b));
    for (const [conversation, { bid }] of line) {
      try {
        const grant = tryToGrant(conversation, bid);
        if (grant) this.#take(conversation)?.resolve(grant);
      } catch (refusal) {
        this.#take(conversation)?.reject(refusal);
      }
    }
  }

  #take(conversation: string): Waiting["answer"] | undefined {
    const waiting = this.#byConversation.get(conversation);
    if (waiting) clearTimeout(waiting.patience);
    this.#byConversation.delete(conversation);
    return waiting?.answer;
  }
}
