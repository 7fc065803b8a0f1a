import type { Measure } from "../../../protocol/query.ts";
import { MAX_DECIMALS } from "../columns/summary.ts";
import type { StoredTable } from "../tables.ts";
import { arithmeticTerm } from "./arithmetic.ts";
import { columnTerm, invalidQuery, numberTerm, type Term } from "./terms.ts";

export function measureName({ as, op, column }: Measure): string {
  return as ?? (column && column !== "*" ? `${op}_${column}` : op);
}

/** Empty cells take no part, and nor does a row whose arithmetic meets one or divides by zero. */
export function measureTerm(table: StoredTable, { op, column, expression, per }: Measure): Term {
  if (column && expression)
    throw invalidQuery("A measure takes a column or an expression, not both.");
  if ((op === "ratio") !== (per !== undefined))
    throw invalidQuery("`per` goes with ratio, which needs it.");
  if (op === "count" && !expression && (column ?? "*") === "*")
    return { sql: "count(*)", type: "number" };

  const operand = (termOf: typeof columnTerm): Term => {
    if (expression) return arithmeticTerm(table, expression);
    if (column) return termOf(table, column);
    throw invalidQuery(`The measure ${op} needs a column or an expression.`);
  };
  switch (op) {
    case "count":
      return { sql: `count(${operand(columnTerm).sql})`, type: "number" };
    case "countDistinct":
      return { sql: `count(DISTINCT ${operand(columnTerm).sql})`, type: "number" };
    case "min":
    case "max": {
      const term = operand(columnTerm);
      return { sql: exactly(`${op}(${term.sql})`, term), type: term.type };
    }
    case "sum":
      return { sql: sumOf(operand(numberTerm)), type: "number" };
    case "avg": {
      const term = operand(numberTerm);
      return { sql: `${sumOf(term)} / count(${term.sql})`, type: "number" };
    }
    case "ratio":
      return {
        sql: `${sumOf(operand(numberTerm))} / ${sumOf(arithmeticTerm(table, per ?? ""))}`,
        type: "number",
      };
  }
}

/** SQLite's sums are compensated, so rounding to the decimals of the terms leaves the exact one. */
function sumOf(term: Term): string {
  return exactly(`total(${term.sql})`, term);
}

function exactly(sql: string, { decimals }: Term): string {
  return decimals === undefined || decimals > MAX_DECIMALS ? sql : `round(${sql}, ${decimals})`;
}
