import { once } from "node:events";
import { WebSocket } from "undici";
import { type Client, clientOf, dispatcher } from "./client.ts";
import { guest, originOf } from "./guest.ts";
import { newConversation, startProduct } from "./product.ts";

/** Takes one turn, and passes on what the client receives. */
type Ask = (text: string, onText: (text: string) => void) => Promise<void>;

/** Opens a conversation, which is not measured. */
export type Contender = () => Promise<Ask>;

export function vitrineFor(user: Client, model?: string): Contender {
  return async () => {
    const conversation = await newConversation(user, model);
    return (text, onText) => user.stream(`${conversation}/turns`, { text }, onText);
  };
}

/** Speaks to an `AIChatAgent` as its `useAgentChat` hook does. */
export function agentAt(origin: string): Contender {
  return async () => {
    const id = crypto.randomUUID();
    const socket = new WebSocket(`${origin}/agents/chat/${id}`, { dispatcher });
    await once(socket, "open");
    return async (text, onText) => {
      const done = Promise.withResolvers<void>();
      socket.onclose = done.reject;
      socket.onmessage = ({ data }) => {
        onText(data);
        if (data.includes('"done":true')) done.resolve();
      };
      const messages = [{ id, role: "user", parts: [{ type: "text", text }] }];
      const init = { method: "POST", body: JSON.stringify({ messages }) };
      socket.send(JSON.stringify({ type: "cf_agent_use_chat_request", id, init }));
      await done.promise;
      socket.close();
    };
  };
}

function routeAt(url: string): Contender {
  return async () => (text, onText) => clientOf(url).stream(url, { text }, onText);
}

/** Vitrine and its peers in one workerd, with one scripted model. */
export async function startContenders() {
  const guests = [
    guest("ai-chat", { Chat: "Chat" }),
    ...["ai-sdk", "ag-ui", "pipe", "reader"].map((name) => guest(name)),
  ];
  const product = await startProduct({ guests: await Promise.all(guests) });
  const contenders = {
    Vitrine: vitrineFor(product.user),
    AIChatAgent: agentAt(originOf(product, "ai-chat")),
    "AI SDK": routeAt(originOf(product, "ai-sdk")),
    "AG-UI": routeAt(originOf(product, "ag-ui")),
    pipe: routeAt(originOf(product, "pipe")),
    reader: routeAt(originOf(product, "reader")),
  };
  return { ...product, contenders };
}

export type Name = keyof Awaited<ReturnType<typeof startContenders>>["contenders"];
