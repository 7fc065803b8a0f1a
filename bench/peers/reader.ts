import pipe from "./pipe.ts";

/** The least that a server which looks at the model's response can do: read it, and drop it. */
export default {
  async fetch(request: Request, env: Record<string, string>): Promise<Response> {
    const reader = (await pipe.fetch(request, env)).body.getReader({ mode: "byob" });
    let chunk = await reader.read(new Uint8Array(32 * 1024));
    while (!chunk.done) chunk = await reader.read(new Uint8Array(chunk.value.buffer));
    return new Response("Finished.");
  },
};
