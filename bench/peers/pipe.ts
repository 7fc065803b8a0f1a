/** A plain pipe: the model's first response, passed on without a look at it. */
export default {
  async fetch(request: Request, env: Record<string, string>): Promise<Response> {
    return fetch(`${env.ANTHROPIC_BASE_URL}/v1/messages`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "anthropic-version": "2026-10-21",
        Authorization: `Bearer ${env.ANTHROPIC_API_KEY}`,
      },
      body: JSON.stringify({
        model: "claude-sonnet-5-6",
        max_tokens: 128_000,
        stream: true,
        messages: [{ role: "user", content: (await request.json()).text }],
        tools: [
          { name: "show_widget", input_schema: { type: "object" }, eager_input_streaming: true },
        ],
      }),
    });
  },
};
