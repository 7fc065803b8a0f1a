import { Figures } from "../../protocol/spending.ts";
import { monthOf } from "./periods.ts";

// A new figure needs a migration that adds its column.
export const USAGE_TABLE = `
  CREATE TABLE usage (
    day                TEXT NOT NULL,
    user               TEXT NOT NULL,
    costMicros         INTEGER NOT NULL,
    estimatedMicros    INTEGER NOT NULL,
    inputTokens        INTEGER NOT NULL,
    outputTokens       INTEGER NOT NULL,
    cacheReadTokens    INTEGER NOT NULL,
    cacheWriteTokens   INTEGER NOT NULL,
    turns              INTEGER NOT NULL,
    failedTurns        INTEGER NOT NULL,
    widgets            INTEGER NOT NULL,
    brokenWidgets      INTEGER NOT NULL,
    repairs            INTEGER NOT NULL,
    blocks             INTEGER NOT NULL,
    invalidBlocks      INTEGER NOT NULL,
    visualTurns        INTEGER NOT NULL,
    firstVisualTotalMs INTEGER NOT NULL,
    PRIMARY KEY (day, user)
  ) WITHOUT ROWID;`;

/** What removed users spent stays in the month's total, under no name. */
export const NOBODY = "";

const FIGURES = Figures.keyof().options;
const each = (sql: (figure: string) => string): string => FIGURES.map(sql).join(", ");

const INSERT = `INSERT INTO usage (day, user, ${each(String)})`;
const OR_ADD = `ON CONFLICT DO UPDATE SET ${each((name) => `${name} = ${name} + excluded.${name}`)}`;
const TOTALS = each((name) => `total(${name}) AS ${name}`);
const IN_RANGE = "FROM usage WHERE day BETWEEN ? AND ?";

export const NO_FIGURES = Object.fromEntries(FIGURES.map((name) => [name, 0])) as Figures;

export type Range = { from: string; to: string };
export type UsageRow = Figures & { day: string; user: string };

/** What each user spent on each day, and how their turns went. */
export class UsageBook {
  readonly #sql: SqlStorage;
  /** Added up once, so that a bid does not scan the month. */
  readonly #months = new Map<string, number>();

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  add(day: string, user: string, figures: Partial<Figures>): void {
    const values = FIGURES.map((name) => figures[name] ?? 0);
    if (!values.some(Boolean)) return;
    const spent = this.spentInMonthOf(day);
    this.#sql.exec(`${INSERT} VALUES (?, ?, ${each(() => "?")}) ${OR_ADD}`, day, user, ...values);
    this.#months.set(monthOf(day), spent + (figures.costMicros ?? 0));
  }

  spentInMonthOf(day: string): number {
    const month = monthOf(day);
    const spent =
      this.#months.get(month) ?? this.total({ from: `${month}-01`, to: `${month}-31` }).costMicros;
    this.#months.set(month, spent);
    return spent;
  }

  spentOn(day: string, user: string): number {
    const query = "SELECT total(costMicros) AS spent FROM usage WHERE day = ? AND user = ?";
    return this.#sql.exec<{ spent: number }>(query, day, user).one().spent;
  }

  total({ from, to }: Range): Figures {
    return this.#sql.exec<Figures>(`SELECT ${TOTALS} ${IN_RANGE}`, from, to).one();
  }

  byDay({ from, to }: Range): Omit<UsageRow, "user">[] {
    const query = `SELECT day, ${TOTALS} ${IN_RANGE} GROUP BY day`;
    return this.#sql.exec<UsageRow>(query, from, to).toArray();
  }

  byUser({ from, to }: Range, most: number): Omit<UsageRow, "day">[] {
    const query = `SELECT user, ${TOTALS} ${IN_RANGE}
                    GROUP BY user ORDER BY costMicros DESC, user LIMIT ?`;
    return this.#sql.exec<UsageRow>(query, from, to, most).toArray();
  }

  /** In order of day and user, from just after the given row. */
  rows(after: { day: string; user: string } | undefined, range: Range, most: number): UsageRow[] {
    const query = `SELECT * FROM usage WHERE (day, user) > (?, ?) AND day BETWEEN ? AND ?
                    ORDER BY day, user LIMIT ?`;
    const { day = "", user = "" } = after ?? {};
    return this.#sql.exec<UsageRow>(query, day, user, day || range.from, range.to, most).toArray();
  }

  /** Returns the rows that were there. */
  replace(rows: UsageRow[]): UsageRow[] {
    const replaced = this.#sql.exec<UsageRow>("DELETE FROM usage RETURNING *").toArray();
    this.#months.clear();
    for (const row of rows) this.add(row.day, row.user, row);
    return replaced;
  }

  forget(user: string): void {
    const theirs = "FROM usage WHERE user = ?";
    this.#sql.exec(`${INSERT} SELECT day, ?, ${each(String)} ${theirs} ${OR_ADD}`, NOBODY, user);
    this.#sql.exec(`DELETE ${theirs}`, user);
  }
}
