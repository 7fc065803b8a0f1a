import { env } from "cloudflare:workers";
import { conversationOf, userOf } from "../../src/durable/addresses.ts";
import { modelsOf } from "../../src/durable/models.ts";

export const owner = { tenant: "local", user: "local" };
export const viewer = { ancestors: ["http://localhost"], cdn: false, grounds: [] };

/** A new conversation, called straight on its object. `ask` gives a turn's events as text. */
export async function create(model = modelsOf(env)[0]) {
  const { id } = await userOf(env, owner).createConversation(owner, model);
  const object = conversationOf(env, owner, id);
  const ask = async (text, key?) =>
    new Response(await object.startTurn({ text }, viewer, key)).text();
  return { id, object, ask };
}
