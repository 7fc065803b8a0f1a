import type { TurnReport } from "../../agent/turn-report.ts";
import type { Allowance } from "../../protocol/allowance.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { UsageReport } from "../../protocol/spending.ts";
import { STORED_BYTES_TABLE, StoredBytes } from "../stored-bytes.ts";
import { decide, type Purse } from "./grant.ts";
import { currentWarning, figuresOf } from "./health.ts";
import { dayOf, monthOf, nextMonthAt } from "./periods.ts";
import { PromptSizes } from "./prompt-sizes.ts";
import { dayIsSpent, monthIsSpent, storageIsFull, tenantIsBusy, userIsBusy } from "./refusals.ts";
import { RESERVATIONS_TABLE, Reservations, type Reserved } from "./reservations.ts";
import type { Bid, Charge, Grant, Statement } from "./terms.ts";
import { NOBODY, type Range, USAGE_TABLE, UsageBook } from "./usage-book.ts";
import { usageReportOf } from "./usage-report.ts";
import { WaitingLine } from "./waiting-line.ts";

export const LEDGER_TABLES = RESERVATIONS_TABLE + USAGE_TABLE + STORED_BYTES_TABLE;

const MB = 1024 * 1024;

/** No call lasts this long, so by then its conversation is not going to settle. */
const RESERVATION_MS = 2 * LIMITS.stepMs;

/**
 * A tenant's money. What is spent and what is reserved never add up to more than a budget. No
 * method awaits, so each is one transaction.
 */
export class Ledger {
  readonly book: UsageBook;
  readonly stored: StoredBytes;
  readonly #allowance: () => Allowance;
  readonly #reservations: Reservations;
  readonly #prompts: PromptSizes;
  readonly #line = new WaitingLine();

  constructor({ sql, kv }: DurableObjectStorage, allowance: () => Allowance) {
    this.book = new UsageBook(sql);
    this.stored = new StoredBytes(sql, MB);
    this.#allowance = allowance;
    this.#reservations = new Reservations(sql);
    this.#prompts = new PromptSizes(kv);
  }

  /** Settles a conversation's last call, and reserves its next. */
  reserve(statement: Statement, bid: Bid): Promise<Grant> {
    const { conversation } = statement;
    this.#forfeitExpired();
    this.#settle(statement);
    if (bid.opening) {
      this.#reservations.remove(conversation);
      this.stored.set(bid.user, bid.opening.userStoredBytes);
      this.#admit(bid.user);
    }
    this.#reservations.aboutToReplace(conversation);
    const grant = this.#line.join(conversation, bid);
    this.#serve();
    // A turn under way still counts as running while it waits, and if it is refused.
    if (!bid.opening && !this.#reservations.of(conversation)) this.#hold(conversation, bid, 0);
    return grant;
  }

  /** Settles a turn's last call, and counts the turn. */
  close(statement: Statement): void {
    this.#settle(statement);
    this.#reservations.remove(statement.conversation);
    this.#serve();
  }

  usage(range: Range): UsageReport {
    this.#forfeitExpired();
    const today = dayOf(Date.now());
    return usageReportOf(this.book, range, {
      budgetMicros: microsOf(this.#allowance().monthlyBudgetUsd),
      spentMicros: this.book.spentInMonthOf(today),
      reservedMicros: this.#tenantPurse(today).reserved,
      runningTurns: this.#reservations.all().length,
      renewsAt: nextMonthAt(today),
    });
  }

  forget(user: string): void {
    this.book.forget(user);
    this.stored.set(user, 0);
    for (const reserved of this.#reservations.all()) {
      if (reserved.user === user) this.#reservations.put({ ...reserved, user: NOBODY });
    }
  }

  #admit(user: string): void {
    const { turnsAtOnce, userTurnsAtOnce, storedBytes } = this.#allowance();
    const turns = [...this.#reservations.all(), ...this.#line.openings];
    if (turns.filter((turn) => turn.user === user).length >= userTurnsAtOnce) throw userIsBusy();
    if (turns.length >= turnsAtOnce) throw tenantIsBusy();
    if (this.stored.total >= storedBytes) throw storageIsFull("Your organisation's");
  }

  #serve(): void {
    this.#line.serve((conversation, bid) => this.#tryToGrant(conversation, bid));
  }

  #tryToGrant(conversation: string, bid: Bid): Grant | undefined {
    const now = Date.now();
    const tenant = this.#tenantPurse(dayOf(now));
    const user = this.#userPurse(dayOf(now), bid.user);
    const inputTokens = this.#prompts.mostTokensIn(bid.input);
    const decision = decide({ ...bid, inputTokens }, tenant, user);
    if (decision.type === "wait") return undefined;

    const isSpent = tenant.unspent <= user.unspent ? monthIsSpent : dayIsSpent;
    if (decision.type === "refuse") throw isSpent(now);
    this.#hold(conversation, bid, decision.micros);
    const shortfall = decision.isAllThatIsLeft ? isSpent(now).message : undefined;
    return { inputTokens, maxOutputTokens: decision.maxOutputTokens, shortfall };
  }

  #hold(conversation: string, { id, user }: Bid, micros: number): void {
    const now = Date.now();
    const expires = now + RESERVATION_MS;
    this.#reservations.put({ conversation, id, user, day: dayOf(now), micros, expires });
  }

  /** Its caller then replaces or removes the reservation, so nothing is charged twice. */
  #settle({ conversation, charges, report }: Statement): void {
    this.#line.dismiss(conversation);
    const reserved = this.#reservations.of(conversation);
    if (!reserved) return;
    const charge = charges.find(({ reservation }) => reservation === reserved.id);
    if (charge) this.#prompts.learn(charge);
    this.#charge(reserved, charge, report);
  }

  /** With no word of what a call used, only its worst case keeps the budget hard. */
  #charge({ day, user, micros }: Reserved, charge?: Charge, report?: TurnReport): void {
    const { costMicros = micros, estimatedMicros = micros, usage } = charge ?? {};
    const health = report && figuresOf(report);
    this.book.add(day, user, { ...usage, costMicros, estimatedMicros, ...health });
    const warning = report?.invalidBlocks && currentWarning(this.book);
    if (!warning) return;
    console.warn(JSON.stringify({ event: "invalid_blocks", tenant: report.tenant, warning }));
  }

  #forfeitExpired(): void {
    for (const reserved of this.#reservations.all()) {
      if (reserved.expires > Date.now()) continue;
      this.#charge(reserved);
      this.#reservations.remove(reserved.conversation);
    }
  }

  #tenantPurse(day: string): Purse {
    const unspent = microsOf(this.#allowance().monthlyBudgetUsd) - this.book.spentInMonthOf(day);
    const month = monthOf(day);
    return this.#purse(unspent, (reserved) => reserved.day.startsWith(month));
  }

  #userPurse(day: string, user: string): Purse {
    const unspent = microsOf(this.#allowance().userDailyBudgetUsd) - this.book.spentOn(day, user);
    return this.#purse(unspent, (reserved) => reserved.day === day && reserved.user === user);
  }

  #purse(unspent: number, drawsOnIt: (reserved: Reserved) => boolean): Purse {
    const held = this.#reservations.all().filter((each) => each.micros > 0 && drawsOnIt(each));
    const reserved = held.reduce((sum, { micros }) => sum + micros, 0);
    return { unspent, reserved, calls: held.length };
  }
}

function microsOf(dollars: number): number {
  return Math.round(dollars * 1_000_000);
}
