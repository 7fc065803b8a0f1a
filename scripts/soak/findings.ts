/** What happened in a run, and which promises it broke. */
export class Findings {
  readonly counts: Record<string, number> = {};
  readonly violations: string[] = [];

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  require(holds: boolean, otherwise: string): void {
    if (!holds) this.violations.push(otherwise);
  }
}
