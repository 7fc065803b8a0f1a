import { VitrineError } from "../../protocol/errors.ts";
import { dayOf, nextDayAt, nextMonthAt } from "./periods.ts";

/** About as long as it takes for some turn to end. */
const SOON_SECONDS = 10;
/** Room is made by a person, not by waiting. */
const LATER_SECONDS = 3600;

const DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

export function monthIsSpent(now: number): VitrineError {
  const renewal = nextMonthAt(dayOf(now));
  return new VitrineError(
    "budget_exhausted",
    `Your organisation has too little left of this month's budget. It renews on ${DATE.format(renewal)}, or your administrator can have it raised.`,
    secondsBetween(now, renewal),
  );
}

export function dayIsSpent(now: number): VitrineError {
  const seconds = secondsBetween(now, nextDayAt(dayOf(now)));
  const hours = Math.ceil(seconds / 3600);
  return new VitrineError(
    "budget_exhausted",
    `You have too little left of today's budget. It renews within ${hours > 1 ? `${hours} hours` : "the hour"}, at midnight UTC.`,
    seconds,
  );
}

export function budgetIsBusy(): VitrineError {
  return busy("What is left of the budget is set aside for answers that are still being written.");
}

export function tenantIsBusy(): VitrineError {
  return busy("Your organisation has too many answers being written at once.");
}

export function userIsBusy(): VitrineError {
  return busy("You have too many answers being written at once.");
}

export function storageIsFull(whose: "Your" | "Your organisation's"): VitrineError {
  const message = `${whose} storage is full. Delete some conversations to make room.`;
  return new VitrineError("storage_full", message, LATER_SECONDS);
}

function busy(reason: string): VitrineError {
  return new VitrineError("rate_limited", `${reason} Try again in a moment.`, SOON_SECONDS);
}

function secondsBetween(now: number, then: number): number {
  return Math.ceil((then - now) / 1000);
}
