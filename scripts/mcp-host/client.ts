import type { ClientOptions } from "@modelcontextprotocol/client";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

/** The official client, connected to a running service. */
export async function connectMcp(url: string, token?: string, options?: ClientOptions) {
  const client = new Client({ name: "vitrine-tests", version: "1" }, options);
  const requestInit = token ? { headers: { Authorization: `Bearer ${token}` } } : {};
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  return client;
}
