import { VitrineError } from "../protocol/errors.ts";

export type Holding = { bytes: number; keys: number };

/** What each payer may hold, and what all of them may together. */
export interface Quotas {
  each: Holding;
  all?: Holding;
}

/** One stored key, as it counts against whoever is charged for it. */
export type StoredKey = { payer: string; bytes: number };

const NOTHING: Holding = { bytes: 0, keys: 0 };

/** Who holds how much of the storage table. It is counted once, so that no write scans it. */
export class StorageQuota {
  readonly #quotas: Quotas;
  readonly #byPayer = new Map<string, Holding>();
  #total = NOTHING;

  constructor(sql: SqlStorage, quotas: Quotas) {
    this.#quotas = quotas;
    const rows = sql.exec<Holding & { payer: string }>(
      "SELECT payer, total(bytes) AS bytes, count(*) AS keys FROM storage GROUP BY payer",
    );
    for (const { payer, ...holding } of rows) this.#add(payer, holding);
  }

  /** Throws unless there is room for `next` in place of `old`. */
  check(old: StoredKey | undefined, next: StoredKey): void {
    const own = this.#byPayer.get(next.payer) ?? NOTHING;
    const { each, all } = this.#quotas;
    refuseOver(each, own, old?.payer === next.payer ? old : undefined, next, "This widget's");
    if (all) refuseOver(all, this.#total, old, next, "This link's");
  }

  record(old: StoredKey | undefined, next?: StoredKey): void {
    if (old) this.#add(old.payer, { bytes: -old.bytes, keys: -1 });
    if (next) this.#add(next.payer, { bytes: next.bytes, keys: 1 });
  }

  #add(payer: string, change: Holding): void {
    const own = sum(this.#byPayer.get(payer) ?? NOTHING, change);
    if (own.keys > 0) this.#byPayer.set(payer, own);
    else this.#byPayer.delete(payer);
    this.#total = sum(this.#total, change);
  }
}

const sum = (a: Holding, b: Holding) => ({ bytes: a.bytes + b.bytes, keys: a.keys + b.keys });

function refuseOver(
  limit: Holding,
  used: Holding,
  old: StoredKey | undefined,
  next: StoredKey,
  whose: string,
) {
  const { bytes, keys } = sum(used, { bytes: next.bytes - (old?.bytes ?? 0), keys: old ? 0 : 1 });
  if (bytes <= limit.bytes && keys <= limit.keys) return;
  const message = `${whose} storage is full: it may hold ${limit.bytes} bytes in ${limit.keys} keys.`;
  throw new VitrineError("too_large", message);
}
