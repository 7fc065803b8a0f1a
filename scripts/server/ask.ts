import type { Conversation } from "../../src/protocol/conversation.ts";

/** Posts JSON, and throws unless the answer is a success. */
async function post(url: string, body: unknown): Promise<Response> {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": "application/json", "Accept-Encoding": "identity" },
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`);
  return response;
}

/** Makes a conversation on a local server. `ask` gives the event stream of a turn. */
export async function newConversation(server: string, model?: string) {
  const { id } = await (await post(`${server}/v1/conversations`, { model })).json();
  const url = `${server}/v1/conversations/${id}`;
  return {
    page: `${server}/c/${id}`,
    ask: (text: string) => post(`${url}/turns`, { text }),
    read: async (): Promise<Conversation> => (await fetch(url)).json(),
  };
}
