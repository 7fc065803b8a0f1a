import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { bothApis } from "./apis.ts";
import type { Demo } from "./demo.ts";
import { DEMO_NAMES } from "./demo-names.ts";
import { Director, type DirectorOptions } from "./director.ts";

export interface ScriptedModelOptions extends DirectorOptions {
  /** Both are served. This is where `settings` points. */
  api?: "anthropic" | "openai" | "both";
}

/** Serves the scripted model, with every demonstration, on a free loopback port. */
export async function serveScriptedModel({
  api = "anthropic",
  ...options
}: ScriptedModelOptions = {}) {
  const director = new Director({ demos: await loadDemos(), ...options });
  const listener = getRequestListener(bothApis(director), { overrideGlobalObjects: false });
  // With no time-out, an idle connection is never closed just as it is being used again.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(director, {
    url,
    /** What points Vitrine at this model. */
    settings: {
      ...(api !== "openai" && { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: director.apiKey }),
      ...(api !== "anthropic" && { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: director.apiKey }),
      SCRIPTED: "true",
    } as Record<string, string>,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  });
}

export function loadDemos(): Promise<Demo[]> {
  return Promise.all(DEMO_NAMES.map(async (name) => (await import(`./demos/${name}.ts`)).default));
}
