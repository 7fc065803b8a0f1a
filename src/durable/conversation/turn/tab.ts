import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { TurnReport } from "../../../agent/turn-report.ts";
import { isVitrineError, VitrineError } from "../../../protocol/errors.ts";
import { NO_USAGE } from "../../../protocol/usage.ts";
import type { Remote } from "../../addresses.ts";
import type { Bid, Charge, Grant } from "../../ledger/terms.ts";
import type { TenantObject } from "../../tenant/object.ts";

/** Long enough for the Tenant object to restart. */
const RETRY_WAITS_MS = [100, 500, 2000];

/** The size of the last request, which the next one of the same transcript only adds to. */
export interface Counted {
  transcript: string;
  bytes: number;
  tokens: number;
}

interface Kept {
  charges: Charge[];
  /** Set until the ledger has heard that no turn is running. */
  closing?: { report?: TurnReport };
  counted?: Counted;
}

/** What a conversation has yet to tell its tenant's ledger. It is kept until the ledger answers. */
export class Tab {
  readonly #kv: SyncKvStorage;
  readonly #conversation: string;
  readonly #connect: () => Remote<TenantObject>;
  #kept: Kept;
  #tenant: Remote<TenantObject> | undefined;
  #sending: Promise<void> | undefined;

  constructor(kv: SyncKvStorage, conversation: string, connect: () => Remote<TenantObject>) {
    this.#kv = kv;
    this.#conversation = conversation;
    this.#connect = connect;
    this.#kept = kv.get<Kept>("tab") ?? { charges: [] };
  }

  get counted(): Counted | undefined {
    return this.#kept.counted;
  }

  get isClosing(): boolean {
    return this.#kept.closing !== undefined;
  }

  /** Until `use`, the reservation stands on the tab as unused, so that a lost answer costs nothing. */
  async reserve(bid: Bid, signal: AbortSignal): Promise<Grant> {
    signal.throwIfAborted();
    const charges = [...this.#kept.charges, unused(bid.id)];
    // There is no turn yet that a restart would take up, so the tab alone must end this.
    if (bid.opening) this.#keep({ charges, closing: {} });
    else this.#kept.charges = charges;

    const statement = { conversation: this.#conversation, charges };
    const granted = this.#ask((tenant) => tenant.reserve(statement, bid), signal);
    await Promise.race([granted, once(signal, "abort")]);
    signal.throwIfAborted();
    return granted;
  }

  /** The call is about to be made. From here on, a crash costs its whole reservation. */
  use(): void {
    if (this.isClosing) this.#keep({ charges: [], closing: undefined });
    else this.#kept.charges = [];
  }

  charge(charge: Charge, counted: Counted | undefined): void {
    this.#keep({ charges: [charge], counted: counted ?? this.counted });
  }

  /** If the ledger cannot be told now, the alarm or the next turn flushes again. */
  close(report?: TurnReport): Promise<void> {
    this.#keep({ closing: { report } });
    return this.flush().catch(console.error);
  }

  async flush(): Promise<void> {
    const { charges, closing } = this.#kept;
    if (!closing) return;
    const statement = { conversation: this.#conversation, charges, ...closing };
    this.#sending ??= this.#ask((tenant) => tenant.closeTurn(statement))
      .then(() => this.#keep({ charges: [], closing: undefined }))
      .finally(() => {
        this.#sending = undefined;
      });
    await this.#sending;
  }

  /** Calls on one stub arrive in order, but a stub that has failed stays broken. */
  async #ask<Answer>(
    call: (tenant: Remote<TenantObject>) => Promise<Answer>,
    signal?: AbortSignal,
  ): Promise<Answer> {
    for (let failures = 0; ; failures++) {
      try {
        this.#tenant ??= this.#connect();
        return await call(this.#tenant);
      } catch (error) {
        if (isVitrineError(error)) throw error;
        this.#tenant = undefined;
        const wait = RETRY_WAITS_MS[failures];
        if (wait === undefined) throw unreachable(error);
        await sleep(wait, undefined, { signal });
      }
    }
  }

  #keep(change: Partial<Kept>): void {
    this.#kept = { ...this.#kept, ...change };
    this.#kv.put("tab", this.#kept);
  }
}

function unused(reservation: string): Charge {
  return { reservation, usage: NO_USAGE, costMicros: 0, estimatedMicros: 0 };
}

function unreachable(cause: unknown): VitrineError {
  console.error(cause);
  return new VitrineError("interrupted", "The budget could not be checked just now. Try again.");
}
