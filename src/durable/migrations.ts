const VERSION = "schemaVersion";

/** Runs the migrations that this object has not had. Once released, one is never changed. */
export function migrate(storage: DurableObjectStorage, migrations: readonly string[]): void {
  const version = storage.kv.get<number>(VERSION) ?? 0;
  if (version >= migrations.length) return;
  storage.transactionSync(() => {
    for (const migration of migrations.slice(version)) storage.sql.exec(migration);
    storage.kv.put(VERSION, migrations.length);
  });
}
