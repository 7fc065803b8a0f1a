export type Row = Record<string, string | number>;

/** The default export of each file in `benchmarks/`. */
export interface Benchmark {
  description: string;
  /** `replies` is a folder of recorded replies, to use in place of our own widgets. */
  run(options: { replies?: string }): AsyncIterable<Row>;
}
