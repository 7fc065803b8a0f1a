import { Pool } from "undici";
import { showWidget } from "../scripts/scripted-model/reply.ts";
import { newConversation, post } from "../scripts/server/ask.ts";
import type { ScratchService } from "../scripts/server/scratch.ts";
import type { Share } from "../src/protocol/shares.ts";

/** A link to a new widget. */
export async function newLink(service: ScratchService, code: string): Promise<Share> {
  const { ask, read } = await newConversation(service.url);
  service.model.enqueue([showWidget("Shared", code)]);
  await (await ask("Make it")).text();
  const { id, widgets } = await read();
  const request = { conversation: id, widget: widgets[0]?.id };
  return (await post(`${service.url}/v1/shares`, request)).json();
}

/** A light client on open connections, which reaches every hostname of the local server. */
export function clientOf(service: ScratchService, connections: number) {
  const pool = new Pool(service.url.replace("localhost", "127.0.0.1"), { connections });
  async function send(url: string, body?: object, more: Record<string, string> = {}) {
    const { host, pathname, search } = new URL(url);
    const response = await pool.request({
      method: body ? "POST" : "GET",
      path: pathname + search,
      headers: { host, "content-type": "application/json", ...more },
      body: body && JSON.stringify(body),
    });
    const text = await response.body.text();
    if (response.statusCode !== 200) throw new Error(`${response.statusCode}: ${text}`);
    return text;
  }
  return { send, [Symbol.asyncDispose]: () => pool.close() };
}
