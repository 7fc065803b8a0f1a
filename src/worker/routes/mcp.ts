import * as z from "zod";
import { viewerOf } from "../conversation-access.ts";
import { ownOrigin } from "../identity/origins.ts";
import { createRouter, givesJson, takesJson } from "../router.ts";

// The SDK checks the messages, and answers a bad one in JSON-RPC's own terms.
const JsonRpc = z.unknown().describe("A JSON-RPC message of the Model Context Protocol.");

const answered = givesJson(JsonRpc, "The answer, by itself or as one event.");
const event = z.object({ event: z.literal("message").optional(), data: JsonRpc });
const content = { ...answered[200].content, "text/event-stream": { schema: event } };

export const mcp = createRouter();

mcp.openapi(
  {
    method: "post",
    path: "/mcp",
    summary: "Speak the Model Context Protocol",
    request: { body: takesJson(JsonRpc) },
    responses: {
      200: { ...answered[200], content },
      202: { description: "A notification was taken." },
      default: givesJson(z.unknown(), "An error: ours, or one of JSON-RPC.")[200],
    },
  },
  async (c) => {
    // Most isolates never need the SDK, so none sets it up while it starts.
    const { serveMcp } = await import("../../mcp/server.ts");
    const { principal, policy } = c.var;
    const caller = { env: c.env, principal, policy, viewer: viewerOf(c), origin: ownOrigin(c) };
    const response = await serveMcp(caller, c.req.raw, c.req.valid("json"));
    return c.newResponse(response.body, response);
  },
);

for (const method of ["get", "delete"] as const) {
  mcp.openapi(
    {
      method,
      path: "/mcp",
      summary: "Learn that the MCP server has no sessions",
      responses: { 405: { description: "Only POST is served." }, default: answered.default },
    },
    (c) => c.body(null, 405, { Allow: "POST" }),
  );
}
