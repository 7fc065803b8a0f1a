import { type Expression, type PrivateIdentifier, parse } from "acorn";
import { LIMITS } from "../../../protocol/limits.ts";
import type { StoredTable } from "../tables.ts";
import { invalidQuery, numberTerm, type Term } from "./terms.ts";

type Operand = Expression | PrivateIdentifier;

/** `units * "Unit price" * (1 - discount)`. It is parsed, and SQL is made afresh from the tree. */
export function arithmeticTerm(table: StoredTable, source: string): Term {
  if (table.columns.some(({ name }) => name === source)) return numberTerm(table, source);
  const refusal = () =>
    invalidQuery(
      `${JSON.stringify(source)} is not arithmetic. Use + - * / and brackets on numbers and columns, with quotes around a name that is not one plain word.`,
    );

  function termOf(node: Operand, depth: number): Term {
    if (depth > LIMITS.queryExpressionDepth) {
      throw invalidQuery(
        `An expression may chain at most ${LIMITS.queryExpressionDepth} operations. Group its terms in brackets, as in (a + b) + (c + d).`,
      );
    }
    if (node.type === "Identifier") return numberTerm(table, node.name);
    if (node.type === "Literal" && typeof node.value === "string")
      return numberTerm(table, node.value);
    if (node.type === "Literal" && Number.isFinite(node.value))
      return constant(node.value as number);
    if (node.type === "UnaryExpression" && node.operator === "-") {
      const term = termOf(node.argument, depth + 1);
      return { ...term, sql: `(- ${term.sql})` };
    }
    if (node.type !== "BinaryExpression" || !["+", "-", "*", "/"].includes(node.operator))
      throw refusal();
    if ("+-".includes(node.operator)) refusePercentBesideOne(table, [node.left, node.right]);
    return combine(termOf(node.left, depth + 1), node.operator, termOf(node.right, depth + 1));
  }

  const expression = expressionIn(source);
  if (!expression) throw refusal();
  return termOf(expression, 0);
}

/** In a spreadsheet `1 - discount` is 0.93. Here it would be -6, and every total wrong. */
function refusePercentBesideOne(table: StoredTable, sides: Operand[]): void {
  const written = sides.map((side) =>
    side.type === "Identifier" ? side.name : side.type === "Literal" && side.value,
  );
  const percent = table.columns.find(({ name, unit }) => unit === "%" && written.includes(name));
  if (!percent || !written.includes(1)) return;
  const name = JSON.stringify(percent.name);
  throw invalidQuery(`${name} is in percent, so 7% is 7. For a fraction, write ${name} / 100.`);
}

function expressionIn(source: string): Expression | undefined {
  try {
    const [statement, more] = parse(source, { ecmaVersion: "latest" }).body;
    return statement?.type === "ExpressionStatement" && !more ? statement.expression : undefined;
  } catch {
    return undefined;
  }
}

/** With an exponent, SQLite takes it as real, and so never divides as whole numbers. */
function constant(value: number): Term {
  const [, fraction = "", exponent] = /(?:\.(\d+))?e(.+)/.exec(value.toExponential()) ?? [];
  const decimals = Math.max(0, fraction.length - Number(exponent));
  return { sql: value.toExponential(), type: "number", decimals };
}

function combine(left: Term, operator: string, right: Term): Term {
  if (operator === "/") return { sql: `(1.0 * ${left.sql} / ${right.sql})`, type: "number" };
  const sql = `(${left.sql} ${operator} ${right.sql})`;
  if (left.decimals === undefined || right.decimals === undefined) return { sql, type: "number" };
  const decimals =
    operator === "*" ? left.decimals + right.decimals : Math.max(left.decimals, right.decimals);
  return { sql, type: "number", decimals };
}
