import type { ReadOptions } from "../../protocol/files.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { Evidence } from "./columns/evidence.ts";
import { namesOf } from "./read/header.ts";
import { KeptLines } from "./read/kept-lines.ts";
import { Layout } from "./read/layout.ts";
import type { Findings } from "./read/remarks.ts";
import { type Cell, pastLimit, type Source, unreadable } from "./read/source.ts";

export interface SurveyedTable {
  /** Which of the file's sheets it is. */
  sheet: number;
  title: string | undefined;
  rows: number;
  lines: KeptLines;
  /** Where its rows begin. Records have no such order, and so no first. */
  firstLine: number | undefined;
  decimalPoint: boolean;
  columns: { name: string; position: number; evidence: Evidence }[];
  findings: Findings;
}

/** The first reading of a file, which stores nothing: a bad file is refused before it costs. */
export async function survey(source: Source, options: ReadOptions): Promise<SurveyedTable[]> {
  const tables: SurveyedTable[] = [];
  const leftOut: string[] = [];
  const total = { sheets: 0, rows: 0, cells: 0, chars: 0, columns: 0 };

  await source((sheet) => {
    const index = total.sheets++;
    if (index === LIMITS.tablesPerFile) throw pastLimit("A file", index, "tables");
    const evidence: (Evidence | undefined)[] = [];
    let rows = 0;
    const lines = new KeptLines();

    const layout = new Layout(sheet, options, (cells, line) => {
      rows++;
      lines.add(line);
      for (let at = 0; at < cells.length; at++) {
        const cell = cells[at] as Cell;
        if (cell === "") continue;
        if (typeof cell === "string") total.chars += cell.length;
        evidence[at] ??= new Evidence();
        evidence[at]?.add(cell, line);
      }
      if (++total.rows > LIMITS.rowsPerFile) throw pastLimit("A file", LIMITS.rowsPerFile, "rows");
      // A workbook can repeat one long text in every cell at almost no cost in bytes.
      if (total.chars > LIMITS.textCharsPerFile)
        throw pastLimit("A file", LIMITS.textCharsPerFile, "characters");
      checkCells(Math.max(cells.length, evidence.length));
    });

    function checkCells(width: number): void {
      if (total.cells + rows * width > LIMITS.cellsPerFile)
        throw pastLimit("A file", LIMITS.cellsPerFile, "cells");
    }

    function end(): void {
      layout.end();
      const { header, findings } = layout;
      // A margin beside the table has neither a name nor a value.
      const columns = namesOf(header, Math.max(header.length, evidence.length))
        .map((name, position) => ({
          name,
          position,
          evidence: evidence[position] ?? new Evidence(),
        }))
        .filter(({ position }) => evidence[position] || (header[position] ?? "") !== "");
      if (rows === 0 && columns.length < 2) {
        if (columns.length > 0) leftOut.push(`Left out, as it holds no table: “${sheet.name}”.`);
        return;
      }
      checkCells(columns.length);
      total.cells += rows * columns.length;
      total.columns += columns.length;
      if (total.columns > LIMITS.columnsPerFile)
        throw pastLimit("A file", LIMITS.columnsPerFile, "columns");
      tables.push({
        sheet: index,
        title: sheet.name,
        rows,
        lines,
        firstLine: sheet.keys ? undefined : lines.first,
        decimalPoint: sheet.decimalPoint ?? false,
        columns,
        findings,
      });
    }

    return { row: (cells, line) => layout.row(cells, line), end };
  });

  if (!tables.some(({ rows }) => rows > 0)) throw unreadable("This file has no rows of data.");
  tables[0]?.findings.notes.push(...leftOut);
  return tables;
}
