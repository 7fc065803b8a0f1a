/** Which of a sheet's lines are its table's rows, so that a second reading need not judge them again. */
export class KeptLines {
  /** The first line of each run, and the line after its last. Most tables are one run. */
  readonly #edges: number[] = [];

  get first(): number | undefined {
    return this.#edges[0];
  }

  /** Lines come in order, here and to `filter`. */
  add(line: number): void {
    if (this.#edges.at(-1) === line) this.#edges[this.#edges.length - 1] = line + 1;
    else this.#edges.push(line, line + 1);
  }

  filter(): (line: number) => boolean {
    let passed = 0;
    return (line) => {
      while (line >= (this.#edges[passed] ?? Infinity)) passed++;
      return passed % 2 === 1;
    };
  }
}
