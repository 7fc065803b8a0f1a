import type { Filter, QueryParams } from "../../../protocol/query.ts";
import type { StoredTable } from "../tables.ts";
import { columnTerm, invalidQuery, isTemporal, type Term } from "./terms.ts";

export interface Condition {
  sql: string;
  bindings: (string | number)[];
}

const COMPARISONS = { eq: "=", ne: "IS NOT", lt: "<", lte: "<=", gt: ">", gte: ">=" };
const PERIOD = /^\d{4}(-\d\d(-\d\d(T\d\d(:\d\d(:\d\d(\.\d+)?)?)?)?)?)?$/;

/** Nothing, if its parameter is absent. The filter is checked all the same. */
export function conditionOf(
  table: StoredTable,
  filter: Filter,
  params: QueryParams,
): Condition | undefined {
  const { op, param } = filter;
  const term = columnTerm(table, filter.column, filter.bucket);
  const about = `The filter ${op} on ${JSON.stringify(filter.column)}`;
  const sources = [filter.value, param].filter((source) => source !== undefined).length;
  if (op === "empty" || op === "notEmpty") {
    if (sources > 0) throw invalidQuery(`${about} takes no value.`);
    return { sql: `${term.sql} IS ${op === "empty" ? "" : "NOT "}NULL`, bindings: [] };
  }
  if (sources !== 1) throw invalidQuery(`${about} needs either a value or a param.`);
  if (op === "contains" && term.type !== "text") throw invalidQuery(`${about} works only on text.`);

  const given =
    param === undefined ? filter.value : Object.hasOwn(params, param) ? params[param] : null;
  if (given === undefined || given === null || (given === "" && param)) return undefined;
  const values = [given].flat().map((value) => storedForm(value, term, about));
  const [first = ""] = values;
  // A date names a period: 2026-03 is all of March, and 2026-03-01 all of that day.
  const subject = isTemporal(term.type)
    ? `substr(${term.sql}, 1, ${String(first).length})`
    : term.sql;

  if (op === "in" || op === "notIn") {
    if (
      isTemporal(term.type) &&
      values.some((value) => String(value).length !== String(first).length)
    ) {
      throw invalidQuery(`${about} takes periods of one kind, such as all months.`);
    }
    const isListed = `(${subject} IN (SELECT value FROM json_each(?)))`;
    return {
      sql: op === "in" ? isListed : `${isListed} IS NOT 1`,
      bindings: [JSON.stringify(values)],
    };
  }
  if (Array.isArray(given))
    throw invalidQuery(`${about} takes one value. For a list, use in or notIn.`);
  const sql =
    op === "contains" ? `instr(lower(${subject}), lower(?))` : `${subject} ${COMPARISONS[op]} ?`;
  return { sql, bindings: [first] };
}

/** Form controls give only text, so text may stand for any type. */
function storedForm(
  value: string | number | boolean,
  { type }: Term,
  about: string,
): string | number {
  const text = String(value);
  if (type === "text") return text;
  if (type === "number" && text.trim() && Number.isFinite(Number(text))) return Number(text);
  if (type === "boolean" && (text === "true" || text === "false")) return Number(text === "true");
  const period = text.replace(" ", "T").replace(/(\.0+)?Z$/, "");
  if (isTemporal(type) && PERIOD.test(period))
    return type === "date" ? period.slice(0, 10) : period;
  const wanted = isTemporal(type) ? "date such as 2026-03-01" : type;
  throw invalidQuery(`${about} needs a ${wanted}, not ${JSON.stringify(value)}.`);
}
