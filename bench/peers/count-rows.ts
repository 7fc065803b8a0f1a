const writes: { rowsWritten: number }[] = [];
let isCounting = false;

/** Gives the rows that this Worker's objects have written since it was last asked. */
export function takeRows(): Response {
  return Response.json(writes.splice(0).reduce((rows, write) => rows + write.rowsWritten, 0));
}

/** All objects of a Worker share one isolate here, and so the prototypes that this patches. */
export function counting(Base) {
  return class extends Base {
    constructor(state: DurableObjectState, env: unknown) {
      if (!isCounting) countWrites(state.storage);
      isCounting = true;
      super(state, env);
    }
  };
}

function countWrites(storage: DurableObjectStorage): void {
  spy(storage.sql, "exec", (cursor) => cursor);
  for (const method of ["put", "delete"]) spy(storage.kv, method);
  for (const method of ["put", "delete", "setAlarm"]) spy(storage, method);
}

function spy(object: object, method: string, writeOf = (_result) => ({ rowsWritten: 1 })): void {
  const prototype = Object.getPrototypeOf(object);
  const original = prototype[method];
  prototype[method] = function (...input: unknown[]) {
    const result = original.apply(this, input);
    writes.push(writeOf(result));
    return result;
  };
}
