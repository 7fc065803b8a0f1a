import type { Env } from "./env.ts";
import { migrate } from "./migrations.ts";

const ABOUT = "about";

/**
 * The parts of an object that exists. Any name can be addressed, so an object has no tables until
 * it is created, and one that is only looked for stores nothing.
 */
export abstract class ObjectState<About extends object> {
  readonly env: Env;
  readonly storage: DurableObjectStorage;
  #about: About;

  constructor(storage: DurableObjectStorage, env: Env, migrations: readonly string[]) {
    migrate(storage, migrations);
    this.env = env;
    this.storage = storage;
    this.#about = storage.kv.get(ABOUT) as About;
  }

  get about(): About {
    return this.#about;
  }

  update(change: Partial<About>): void {
    this.#about = { ...this.#about, ...change };
    this.storage.kv.put(ABOUT, this.#about);
  }
}

type Kind<State> = new (storage: DurableObjectStorage, env: Env) => State;

export function openState<State>(
  kind: Kind<State>,
  storage: DurableObjectStorage,
  env: Env,
): State | undefined {
  return storage.kv.get(ABOUT) === undefined ? undefined : new kind(storage, env);
}

export function createState<State extends { about: object }>(
  kind: Kind<State>,
  storage: DurableObjectStorage,
  env: Env,
  about: State["about"],
): State {
  storage.kv.put(ABOUT, about);
  return new kind(storage, env);
}
