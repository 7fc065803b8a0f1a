import { VitrineError } from "../../protocol/errors.ts";
import type { Column, ReadOptions, Table } from "../../protocol/files.ts";
import { clip } from "../../protocol/text.ts";
import { withBlanksSettled } from "./columns/blanks.ts";
import { bestFits, type Decision, decide, isUntyped } from "./columns/decide.ts";
import { unusedName } from "./read/header.ts";
import type { KeptLines } from "./read/kept-lines.ts";
import type { Findings } from "./read/remarks.ts";
import type { SurveyedTable } from "./survey.ts";

const TABLE_NAME_CHARS = 60;

export interface TablePlan {
  sheet: number;
  lines: KeptLines;
  name: string;
  findings: Findings;
  columns: (Decision & { position: number })[];
}

export interface Surroundings {
  fileName: string;
  options: ReadOptions;
  /** The names of the other files' tables. */
  taken: string[];
  /** The tables whose place these take. They hand on their names. */
  previous: Table[];
  /** Whether they must have the same columns, so that the queries written for them go on working. */
  mustMatch: boolean;
}

/** Names a file's tables and settles the type of each column. */
export function plan(surveyed: SurveyedTable[], around: Surroundings): TablePlan[] {
  const { fileName, options, previous, mustMatch } = around;
  const taken = new Set([...around.taken, ...previous.map(({ name }) => name)]);
  const unmatched = new Set(previous);

  const plans = surveyed.map((table): TablePlan => {
    const { sheet, lines, title, decimalPoint, columns, findings } = table;
    const isAlone = surveyed.length === 1;
    const wanted = nameFrom((!isAlone && title) || fileName.replace(/\.\w+$/, ""));
    const names = columns.map(({ name }) => name);
    const before = counterpart([...unmatched], wanted, names, isAlone && previous.length === 1);
    const name = before?.name ?? unusedName(wanted, taken);
    taken.add(name);
    if (before) unmatched.delete(before);

    const proofs = columns
      .map(({ evidence }) => bestFits(evidence))
      .filter((fits) => fits.length === 1);
    const proven = new Set(proofs.flat().map(({ format }) => format.name));
    const inherited = new Map(
      mustMatch ? before?.columns.map((column) => [column.name, column]) : [],
    );
    const typed = columns.map(({ name, position, evidence }) => ({
      position,
      evidence,
      ...decide(name, evidence, { options, proven, decimalPoint, previous: inherited.get(name) }),
    }));
    const decided = withBlanksSettled(typed, table, options.blanks);
    if (mustMatch && before)
      refuseMismatch(
        before,
        decided.map(({ column }) => column),
      );
    return {
      sheet,
      lines,
      name,
      columns: decided,
      findings: { ...findings, notes: [...findings.notes, ...decided.flatMap((one) => one.notes)] },
    };
  });

  if (mustMatch && unmatched.size > 0)
    throw mismatch([`It has no table like ${listed([...unmatched])}.`]);
  return plans;
}

/** Next month's workbook may call its sheets by next month's name, so columns count too. */
function counterpart(tables: Table[], wanted: string, columns: string[], isOnlyPair: boolean) {
  if (isOnlyPair) return tables[0];
  return (
    tables.find(({ name }) => name === wanted) ??
    tables.find(({ name }) => name.replace(/_\d+$/, "") === wanted) ??
    tables.find((table) => table.columns.every(({ name }) => columns.includes(name)))
  );
}

function nameFrom(title: string): string {
  const words = title
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["table"];
  return [...words.join("_")].slice(0, TABLE_NAME_CHARS).join("");
}

function refuseMismatch(before: Table, columns: Decision["column"][]): void {
  const named = (name: string) => columns.find((column) => column.name === name);
  const missing = before.columns.filter(({ name }) => !named(name));
  const extra = columns.filter(({ name }) => !before.columns.some((old) => old.name === name));
  const retyped = before.columns.flatMap((old) => {
    const now = named(old.name);
    if (!now || canStandFor(now, old)) return [];
    return [
      `“${old.name}” is ${kindOf(now)}, and was ${kindOf(old)}. ${now.question?.text ?? ""}`.trim(),
    ];
  });
  const problems = [
    ...(missing.length > 0 ? [`Missing from “${before.name}”: ${listed(missing)}.`] : []),
    ...(extra.length > 0 ? [`Not in the old file: ${listed(extra)}.`] : []),
    ...retyped,
  ];
  if (problems.length > 0) throw mismatch(problems);
}

function canStandFor(now: Decision["column"], old: Column): boolean {
  const wasUndecided = isUntyped(old) || old.distinct === 0;
  if (wasUndecided || (now.type === "datetime" && old.type === "date")) return true;
  // An export may drop a currency's sign. Without its percent sign, 7 may have become 0.07.
  const units = [now.unit, old.unit];
  const isSignDropped = units.includes(undefined) && !units.includes("%");
  return now.type === old.type && (now.unit === old.unit || isSignDropped);
}

const kindOf = ({ type, unit }: Decision["column"]): string => (unit ? `${type} in ${unit}` : type);

function listed(things: { name: string }[]): string {
  return clip(things.map(({ name }) => `“${name}”`).join(", "), 600);
}

function mismatch(problems: string[]): VitrineError {
  const message = `This file does not match the one that it would replace. ${problems.join(" ")}`;
  return new VitrineError("conflict", clip(message, 2000));
}
