import type { CallOutcome, Meter, Reservation, WorstCase } from "../../../agent/host.ts";
import { VitrineError } from "../../../protocol/errors.ts";
import { newId } from "../../../protocol/ids.ts";
import { chargeFor } from "../../ledger/charge.ts";
import type { Bid, Grant } from "../../ledger/terms.ts";
import { confirmModel } from "../../models.ts";
import { confirmAccess } from "../../tenant/policy.ts";
import type { ConversationState } from "../state.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import type { LiveTurn } from "./live-turn.ts";

/** A bid that was granted, with the request that it was made for. */
export interface Granted {
  bid: Bid;
  grant: Grant;
  bytes: number;
}

/** A reservation usually comes at once, and then there is nothing to explain. */
const EXPLAIN_WAIT_MS = 2000;
const WAITING = "Waiting for other answers to finish, since the budget is nearly used up…";

/**
 * Some compatible endpoints leave what was cached out of their count, which then bounds nothing.
 * So a count below this is believed only of a model that is known to report its cache.
 */
const MOST_BYTES_PER_TOKEN = 8;

/** Reserves a call's worst case with the tenant's ledger. */
export async function bidFor(
  { about, model, tab }: ConversationState,
  request: WorstCase,
  signal: AbortSignal,
  opening?: Bid["opening"],
): Promise<Granted> {
  const { prompt, promptBytes, transcript } = fingerprintsOf(model, request);
  const { inputBytes: bytes } = request;
  const last = tab.counted;
  const extendsLast = last?.transcript === transcript && last.bytes <= bytes;
  const bid: Bid = {
    id: newId(),
    user: about.owner.user,
    price: model.price,
    web: request.web ? { contextTokens: model.contextTokens, caching: model.caching } : undefined,
    input: {
      prompt,
      bytesAfterPrompt: Math.max(0, bytes - promptBytes),
      atMostTokens: extendsLast ? last.tokens + bytes - last.bytes : bytes,
    },
    maxOutputTokens: Math.min(request.maxOutputTokens, model.outputTokens),
    opening,
  };
  return { bid, bytes, grant: await tab.reserve(bid, signal) };
}

/** Meters one turn. Its first call uses the reservation that admitted it, if that is enough. */
export class TurnMeter implements Meter {
  shortfall: VitrineError | undefined;
  readonly #state: ConversationState;
  readonly #output: LiveTurn;
  readonly #signal: AbortSignal;
  #admission: Granted | undefined;

  constructor(state: ConversationState, output: LiveTurn, signal: AbortSignal, first?: Granted) {
    this.#state = state;
    this.#output = output;
    this.#signal = signal;
    this.#admission = first;
  }

  async reserve(request: WorstCase): Promise<Reservation> {
    const { env, about, model, tab } = this.#state;
    await confirmAccess(env, about.owner.tenant, this.#output.viewer.grounds);
    await confirmModel(env, about.owner.tenant, model);
    const { prompt, transcript } = fingerprintsOf(model, request);
    const first = this.#admission;
    this.#admission = undefined;
    const isCovered = first?.bid.input.prompt === prompt && request.inputBytes <= first.bytes;
    const { bid, grant } = isCovered ? first : await this.#bid(request);
    tab.use();
    if (grant.shortfall) this.shortfall = new VitrineError("budget_exhausted", grant.shortfall);
    else this.shortfall = undefined;

    const maxOutputTokens = Math.min(grant.maxOutputTokens, request.maxOutputTokens);
    const startedAt = Date.now();
    const settle = (outcome: CallOutcome): void => {
      const call = { price: bid.price, inputTokens: grant.inputTokens, maxOutputTokens };
      const charge = chargeFor(call, outcome, Date.now() - startedAt);
      const { inputTokens, cacheReadTokens, cacheWriteTokens } = charge.usage;
      const tokens = inputTokens + cacheReadTokens + cacheWriteTokens;
      const bytes = request.inputBytes;
      const isBelievable = model.caching ? tokens > 0 : tokens * MOST_BYTES_PER_TOKEN >= bytes;
      // With the web, a count may be of several passes, and so say nothing of the request's size.
      const isWhole = outcome.type === "finished" && isBelievable && !(bid.web && tokens > bytes);
      this.#output.addUsage(charge.usage);
      tab.charge(
        { ...charge, reservation: bid.id, counted: isWhole ? { prompt, tokens } : undefined },
        isWhole ? { transcript, bytes, tokens } : undefined,
      );
    };
    return { maxOutputTokens, settle };
  }

  #bid(request: WorstCase): Promise<Granted> {
    const explain = (): void => this.#output.emit({ type: "status", data: { text: WAITING } });
    const timer = setTimeout(explain, EXPLAIN_WAIT_MS);
    return bidFor(this.#state, request, this.#signal).finally(() => clearTimeout(timer));
  }
}
