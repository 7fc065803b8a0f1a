import type { Question, ReadOptions } from "../../../protocol/files.ts";
import { isYear } from "../read/header.ts";
import type { Decision, Stored } from "./decide.ts";
import type { Evidence } from "./evidence.ts";

/** With fewer blanks than this among a column's cells, they are more likely values that are missing. */
const BLANK_SHARE = 0.25;

/**
 * A pivot table, and a CSV saved from merged cells, name a group only in its first row. Nothing in
 * the file tells that from a missing value, so the table's leading columns carry a question.
 */
export function withBlanksSettled<Column extends Decision & { evidence: Evidence }>(
  columns: Column[],
  { rows, firstLine }: { rows: number; firstLine: number | undefined },
  answer: ReadOptions["blanks"],
): Column[] {
  const groups = columns.findIndex(({ column, evidence }, at) => {
    const least = at === 0 && answer ? 1 : rows * BLANK_SHARE;
    const isLabel = column.type !== "number" || isYear(evidence.first?.text ?? "");
    const isNamedFirst = firstLine !== undefined && evidence.first?.line === firstLine;
    return !(isLabel && isNamedFirst && rows - evidence.filled >= least);
  });
  if (answer === "empty") return columns;
  return columns.map((one, at) => {
    if (at >= groups) return one;
    const { column, convert, notes, evidence } = one;
    const finding = `“${column.name}” is blank in ${rows - evidence.filled} of ${rows} rows`;
    if (!answer)
      return { ...one, column: { ...column, question: column.question ?? ask(finding) } };
    const note = `${finding}, which take the value above them.`;
    return { ...one, convert: fillingDown(convert), notes: [...notes, note] };
  });
}

function ask(finding: string): Question {
  const answers = [
    { value: "above", label: "Repeat the value above" },
    { value: "empty", label: "Leave them empty" },
  ];
  const text = `${finding}. Do they belong to the value above them?`;
  return { option: "blanks", text, answers };
}

function fillingDown(convert: Decision["convert"]): Decision["convert"] {
  let above: Stored = null;
  return (cell) => {
    if (cell !== "") above = convert(cell);
    return above;
  };
}
