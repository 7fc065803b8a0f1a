import * as z from "zod";
import { LIMITS } from "./limits.ts";

const dollars = z.number().min(0).max(1_000_000_000);
const count = z.int().positive();

/** What a tenant may use. Only the operator can change it. */
export const Allowance = z.object({
  monthlyBudgetUsd: dollars,
  userDailyBudgetUsd: dollars,
  turnsAtOnce: count,
  userTurnsAtOnce: count,
  userRequestsPerMinute: count,
  storedBytes: count,
  userStoredBytes: count,
});
export type Allowance = z.infer<typeof Allowance>;

/** Picks the limits that have the names of an allowance's fields. */
export const DEFAULT_ALLOWANCE = Allowance.parse(LIMITS);

/** The local user is a whole tenant, and may run load tests. The scripted model costs nothing. */
export function localAllowance({ scripted }: { scripted: boolean }): Allowance {
  const budget = scripted ? 1_000_000 : LIMITS.monthlyBudgetUsd;
  return {
    monthlyBudgetUsd: budget,
    userDailyBudgetUsd: budget,
    turnsAtOnce: 10_000,
    userTurnsAtOnce: 10_000,
    userRequestsPerMinute: 1_000_000,
    storedBytes: LIMITS.storedBytes,
    userStoredBytes: LIMITS.storedBytes,
  };
}
