import { conversationOf, type Principal } from "../addresses.ts";
import type { Env } from "../env.ts";

/** A conversation that is being deleted. `sql` is its owner's. */
interface Doomed {
  env: Env;
  sql: SqlStorage;
  owner: Principal;
  id: string;
}

/**
 * Everything that hangs off a conversation, in the order in which it goes. Retention and the
 * deletion of a user or a tenant all come down to this list. A step must be safe to run again.
 */
const STEPS: ((doomed: Doomed) => Promise<unknown>)[] = [
  ({ env, owner, id }) => conversationOf(env, owner, id).destroy(),
];

export async function eraseConversation(doomed: Doomed): Promise<void> {
  for (const step of STEPS) await step(doomed);
}
