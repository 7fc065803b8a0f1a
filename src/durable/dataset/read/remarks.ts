import type { Table } from "../../../protocol/files.ts";
import { clip } from "../../../protocol/text.ts";
import { filledOf, type Row } from "./header.ts";

export const LEFT_OUT_AS_TOTAL = "Left out, so as not to count twice";
export const KEPT_IN_DOUBT = "Kept, but perhaps a total that sums would count twice";

const ANSWERS = [
  { value: "likely", label: "Leave out" },
  { value: "certain", label: "Keep" },
];

/** All that a table says of how it was read. */
export type Findings = Pick<Table, "notes" | "totalsLeftOut" | "question">;

/** What was done with the rows that are not plain data. Each remark quotes its first row. */
export class Remarks {
  readonly #remarks = new Map<string, { text: string; count: number }>();

  add(remark: string, { cells, line }: Row): void {
    const known = this.#remarks.get(remark);
    if (known) known.count++;
    else {
      const text = `${remark}: row ${line} (“${clip(filledOf(cells).join(", "), 80)}”)`;
      this.#remarks.set(remark, { text, count: 1 });
    }
  }

  /** Until the user has answered, rows in doubt are a question and not a note. */
  findings(isAnswered: boolean): Findings {
    const findings: Findings = { notes: [] };
    for (const [remark, { text: first, count }] of this.#remarks) {
      const text = `${first}${count > 1 ? ` and ${count - 1} more` : ""}.`;
      if (remark === LEFT_OUT_AS_TOTAL) findings.totalsLeftOut = count;
      if (remark !== KEPT_IN_DOUBT || isAnswered) findings.notes.push(text);
      else findings.question = { option: "totals", text, answers: ANSWERS };
    }
    return findings;
  }
}
