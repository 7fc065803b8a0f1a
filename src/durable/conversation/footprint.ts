import { LIMITS } from "../../protocol/limits.ts";
import { type Principal, userOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { storageIsFull } from "../ledger/refusals.ts";
import { policyOf } from "../tenant/policy.ts";

/** A smaller change waits for the next, so that a burst of writes is not a burst of reports. */
const UNREPORTED_BYTES = 256 * 1024;

/** The bytes that a conversation stores, as they count against its owner's limit. */
export class Footprint {
  readonly #env: Env;
  readonly #about: { id: string; owner: Principal };
  readonly #measure: () => number;
  #last: { bytes: number; userBytes: number; at: number } | undefined;

  constructor(env: Env, about: { id: string; owner: Principal }, measure: () => number) {
    this.#env = env;
    this.#about = about;
    this.#measure = measure;
  }

  /** Rejects if the owner may store no more. Otherwise gives what they store now. */
  async ensureRoom(): Promise<number> {
    const { userStoredBytes: limit } = await policyOf(this.#env, this.#about.owner.tenant);
    const estimate = await this.update();
    // The owner may just have made room, by deleting another conversation.
    const bytes = estimate < limit ? estimate : await this.report();
    if (bytes >= limit) throw storageIsFull("Your");
    return bytes;
  }

  /** Reports if much has changed or time has passed. Gives about what the owner stores. */
  async update(): Promise<number> {
    const last = this.#last;
    if (!last || Date.now() - last.at > LIMITS.policyCacheMs) return this.report();
    const growth = this.#measure() - last.bytes;
    return Math.abs(growth) > UNREPORTED_BYTES ? this.report() : last.userBytes + growth;
  }

  async report(): Promise<number> {
    const { id, owner } = this.#about;
    const bytes = this.#measure();
    const userBytes = await userOf(this.#env, owner).noteStored(id, bytes);
    this.#last = { bytes, userBytes, at: Date.now() };
    return userBytes;
  }
}
