import type { Allowance } from "../../protocol/allowance.ts";
import { Input } from "../forms/fields.tsx";

type Name = keyof Allowance;

const GB = 2 ** 30;

/** `unit` is what 1 in the field stands for. A field that has one takes fractions. */
const FIELDS: Record<Name, { label: string; unit?: number }> = {
  monthlyBudgetUsd: { label: "Monthly budget, in dollars", unit: 1 },
  userDailyBudgetUsd: { label: "Each user’s daily budget, in dollars", unit: 1 },
  turnsAtOnce: { label: "Turns at once" },
  userTurnsAtOnce: { label: "Each user’s turns at once" },
  storedBytes: { label: "Storage, in GB", unit: GB },
  userStoredBytes: { label: "Each user’s storage, in GB", unit: GB },
  userRequestsPerMinute: { label: "Each user’s requests a minute" },
};

export const ALLOWANCE_NAMES = Object.keys(FIELDS) as Name[];

export function AllowanceField({ name, value }: { name: Name; value: number }) {
  const { label, unit } = FIELDS[name];
  return (
    <Input
      label={label}
      name={name}
      type="number"
      min={unit ? 0 : 1}
      step={unit ? "any" : 1}
      defaultValue={String(value / (unit ?? 1))}
      required
    />
  );
}

export function allowanceIn(form: FormData): Allowance {
  const entries = ALLOWANCE_NAMES.map((name) => {
    const typed = Number(form.get(name));
    return [name, FIELDS[name].unit === GB ? Math.round(typed * GB) : typed];
  });
  return Object.fromEntries(entries);
}
