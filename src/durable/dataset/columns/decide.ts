import type { Column, Question, ReadOptions } from "../../../protocol/files.ts";
import type { Cell } from "../read/source.ts";
import { type Evidence, type Example, type Fit, STRAY_SHARE } from "./evidence.ts";
import type { Format } from "./formats.ts";
import { toSheetPrecision, unitOf } from "./numbers.ts";

export type Stored = string | number | null;

/** A column's type, and how each of its cells becomes a stored value. */
export interface Decision {
  column: Pick<Column, "name" | "type" | "unit" | "format" | "question">;
  convert(cell: Cell): Stored;
  notes: string[];
}

export interface Context {
  options: ReadOptions;
  /** The formats that other columns of the table prove it to use. */
  proven: ReadonlySet<string>;
  decimalPoint: boolean;
  /** The same column in the file that this one replaces. */
  previous: Column | undefined;
}

const LABELS: Record<string, string> = {
  dmy: "day first",
  mdy: "month first",
  point: "with a decimal point",
  comma: "with a decimal comma",
};

/** The formats that leave the fewest strays. Two remain when no cell tells them apart. */
export function bestFits({ fits, values, hasCodes }: Evidence): Fit[] {
  const fewest = Math.min(...fits.map(({ strays }) => strays));
  if (values === 0 || hasCodes || fewest > values * STRAY_SHARE) return [];
  return fits.filter(({ strays }) => strays === fewest);
}

/** It is text only until its question is answered. */
export const isUntyped = ({ question }: Column): boolean =>
  question !== undefined && question.option !== "blanks";

/** Nothing is guessed: a column that could be read in two ways stays text, with a question. */
export function decide(name: string, evidence: Evidence, context: Context): Decision {
  const { options, previous } = context;
  const { doubt, currencies, placeholders, firstPlaceholder, firstPercentage } = evidence;
  const asText = (more?: { question?: Question; note?: string }): Decision => ({
    column: { name, type: "text", question: more?.question },
    convert: (cell) => (cell === "" ? null : String(cell)),
    notes: more?.note ? [more.note] : [],
  });
  if (previous?.type === "text" && !isUntyped(previous) && previous.distinct !== 0) return asText();
  if (previous && evidence.values === 0 && previous.type !== "text") {
    return {
      column: { name, type: previous.type, unit: previous.unit, format: previous.format },
      convert: () => null,
      notes: [],
    };
  }

  const fits = bestFits(evidence);
  let [fit] = fits;
  if (!fit) return asText();
  if (currencies.size > 1)
    return asText({ note: `“${name}” mixes ${[...currencies].join(" and ")}, so it is text.` });

  const notes: string[] = [];
  if (doubt && fits.length > 1) {
    const settled = settle(fits, doubt, context);
    if (!settled) return asText({ question: whichFormat(name, fits, doubt) });
    fit = settled.fit;
    if (settled.reason)
      notes.push(`“${name}” is read ${LABELS[fit.format.name]}, ${settled.reason}.`);
  }
  const { format, strays, firstStray } = fit;
  if (firstStray) {
    const finding = `In “${name}”, ${counted(strays, firstStray)} not a ${format.type}.`;
    if (options.strays === "text") return asText();
    if (!options.strays) return asText({ question: whetherEmpty(finding) });
    notes.push(`${finding} Such cells count as empty.`);
  }
  if (firstPlaceholder)
    notes.push(`In “${name}”, ${counted(placeholders, firstPlaceholder)} read as empty.`);
  if (evidence.hasOffsets) notes.push(`The times in “${name}” are converted to UTC.`);
  // 7% beside 0.05 must not be 140 times as much.
  const isMixed = firstPercentage !== undefined && evidence.hasAbsolutes;
  if (isMixed) {
    const { text, line } = firstPercentage;
    notes.push(
      `“${name}” mixes percentages such as “${text}” (row ${line}) with other numbers, so 100% is read as 1.`,
    );
  }

  const hasTimes = evidence.hasTimes || previous?.type === "datetime";
  const type = format.type === "date" && hasTimes ? "datetime" : format.type;
  const isSettled = fits.length === 1 || doubt !== undefined;
  const column = {
    name,
    type,
    unit: firstPercentage && !isMixed ? "%" : [...currencies][0],
    format: isSettled ? format.name : previous?.format,
  } as const;
  return { column, convert: converterOf(isMixed ? withFractions(format) : format, type), notes };
}

function settle(
  fits: Fit[],
  doubt: Example,
  context: Context,
): { fit: Fit; reason?: string } | undefined {
  const { options, previous, proven, decimalPoint } = context;
  const hasComma = doubt.text.includes(",");
  const witnesses: [(format: string) => boolean, string?][] = [
    [(format) => format === options.dateOrder || format === options.decimal],
    [
      (format) => proven.has(format),
      hasComma || !decimalPoint || !proven.has("point")
        ? "like the table's other columns"
        : undefined,
    ],
    [(format) => format === previous?.format, "as in the file that this one replaced"],
    [
      (format) => format === "point" && decimalPoint,
      hasComma ? `so the comma in ${doubt.text} marks thousands` : undefined,
    ],
  ];
  for (const [vouchesFor, reason] of witnesses) {
    const [fit, rival] = fits.filter(({ format }) => vouchesFor(format.name));
    if (fit && !rival) return { fit, reason };
  }
  return undefined;
}

function withFractions(format: Format): Format {
  const read: Format["read"] = (cell) => {
    const value = format.read(cell);
    const isPercentage = typeof value === "number" && unitOf(cell) === "%";
    return isPercentage ? toSheetPrecision(value / 100) : value;
  };
  return { ...format, read };
}

function converterOf({ read }: Format, type: Column["type"]): Decision["convert"] {
  return (cell) => {
    const value = cell === "" ? undefined : read(cell);
    if (typeof value !== "string") return value ?? null;
    if (type === "date") return value.slice(0, 10);
    return value.length > 10 ? value : `${value}T00:00:00`;
  };
}

function whichFormat(name: string, fits: Fit[], { text, line }: Example): Question {
  return {
    option: fits[0]?.format.type === "date" ? "dateOrder" : "decimal",
    text: `What is ${text} (row ${line}) in “${name}”? No value settles it.`,
    answers: fits.map(({ format }) => ({
      value: format.name,
      label: `${format.read(text) ?? text} (${LABELS[format.name]})`,
    })),
  };
}

function whetherEmpty(finding: string): Question {
  const answers = [
    { value: "empty", label: "Count as empty" },
    { value: "text", label: "Keep the column as text" },
  ];
  return { option: "strays", text: finding, answers };
}

function counted(count: number, { text, line }: Example): string {
  const first = `“${text}” (row ${line})`;
  return count === 1 ? `${first} is` : `each of ${count} cells such as ${first} is`;
}
