import { LIMITS } from "../../../protocol/limits.ts";

interface Expected {
  errors: PromiseWithResolvers<string[] | undefined>;
  timer: ReturnType<typeof setTimeout>;
}

/** Pairs each widget that a turn shows with the first report of how it rendered. */
export class RenderReports {
  readonly #expected = new Map<string, Expected>();

  /** The wait begins now, so it overlaps with whatever the model writes next. */
  expect(call: string): void {
    const errors = Promise.withResolvers<string[] | undefined>();
    const timer = setTimeout(() => errors.resolve(undefined), LIMITS.renderReportMs);
    this.#expected.set(call, { errors, timer });
  }

  receive(call: string, errors: string[]): void {
    this.#expected.get(call)?.errors.resolve(errors);
  }

  async errorsOf(call: string): Promise<string[] | undefined> {
    return this.#expected.get(call)?.errors.promise;
  }

  giveUp(): void {
    for (const { errors, timer } of this.#expected.values()) {
      clearTimeout(timer);
      errors.resolve(undefined);
    }
  }
}
