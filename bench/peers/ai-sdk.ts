import { createAnthropic } from "@ai-sdk/anthropic";
import { stepCountIs, streamText, tool } from "ai";
import * as z from "zod";

const tools = {
  show_widget: tool({
    description: "Shows a widget.",
    inputSchema: z.object({ title: z.string(), widget_code: z.string() }),
    execute: async () => "Shown.",
    providerOptions: { anthropic: { eagerInputStreaming: true } },
  }),
  render_component: tool({
    description: "Shows a table.",
    inputSchema: z.object({
      block: z.object({
        component: z.literal("data_table"),
        props: z.object({
          columns: z.array(z.string()),
          rows: z.array(z.array(z.union([z.string(), z.number()]))),
        }),
      }),
    }),
    execute: async () => "Shown.",
    providerOptions: { anthropic: { eagerInputStreaming: true } },
  }),
};

/** A chat route on the Vercel AI SDK. It stores nothing. */
export default {
  async fetch(request: Request): Promise<Response> {
    const { text, baseURL, apiKey } = await request.json();
    return streamText({
      model: createAnthropic({ baseURL, apiKey })("claude-sonnet-5-6"),
      prompt: text,
      tools,
      stopWhen: stepCountIs(2),
      maxOutputTokens: 128_000,
    }).toUIMessageStreamResponse();
  },
};
