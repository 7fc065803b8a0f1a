import { env } from "cloudflare:workers";
import { createAnthropic } from "@ai-sdk/anthropic";
import { isStepCount, type ModelMessage, streamText, tool } from "ai";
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

/** The model call of every peer that is built on the Vercel AI SDK. */
export function answer(prompt: string | ModelMessage[], moreTools = {}) {
  const baseURL = `${env.ANTHROPIC_BASE_URL}/v1`;
  return streamText({
    model: createAnthropic({ baseURL, apiKey: env.ANTHROPIC_API_KEY })("claude-sonnet-5-6"),
    prompt,
    tools: { ...tools, ...moreTools },
    stopWhen: isStepCount(3),
    maxOutputTokens: 128_000,
  });
}
