import { runInDurableObject } from "cloudflare:test";
import { env } from "cloudflare:workers";
import { shareOf } from "../../src/durable/addresses.ts";
import { newId } from "../../src/protocol/ids.ts";

/** A new link to a widget of Acme's. `inside` runs in its object. */
export async function publish() {
  const id = newId();
  const owner = { tenant: "acme", user: "ada" };
  const terms = { includeState: false, frozen: false, expiresAt: null };
  const share = shareOf(env, id);
  await share.publish({ id, type: "widget", title: "Poll", owner, ...terms }, { document: "<p>" });
  return { id, inside: (work) => runInDurableObject(share, work) };
}

export const vote = (key, value) => ({ op: "set", scope: "tally", key, value });
