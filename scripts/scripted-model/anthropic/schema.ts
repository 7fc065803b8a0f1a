import * as z from "zod";

const CacheControl = z.strictObject({
  type: z.literal("ephemeral"),
  ttl: z.enum(["5m", "1h"]).optional(),
});
const cacheable = { cache_control: CacheControl.nullish() };
const Identifier = z.string().regex(/^[\w-]{1,128}$/);

const Text = z.strictObject({
  type: z.literal("text"),
  text: z.string().regex(/\S/, "text content blocks must contain non-whitespace text"),
  citations: z.array(z.unknown()).nullish(),
  ...cacheable,
});

/** Blocks that are passed over without a look inside. */
const Opaque = z.looseObject({
  type: z.enum([
    "image",
    "document",
    "search_result",
    "redacted_thinking",
    "compaction",
    "server_tool_use",
    "web_search_tool_result",
    "web_fetch_tool_result",
  ]),
  ...cacheable,
});

/** A string is short for one text block. */
const blocks = <Block extends z.ZodType>(block: Block) =>
  z.preprocess(
    (value) => (typeof value !== "string" ? value : value ? [{ type: "text", text: value }] : []),
    z.array(block),
  );

const Block = z.discriminatedUnion("type", [
  Text,
  Opaque,
  z.strictObject({ type: z.literal("thinking"), thinking: z.string(), signature: z.string() }),
  z.strictObject({
    type: z.literal("tool_use"),
    id: Identifier,
    name: z.string().min(1).max(200),
    input: z.record(z.string(), z.unknown()),
    caller: z.unknown().optional(),
    ...cacheable,
  }),
  z.strictObject({
    type: z.literal("tool_result"),
    tool_use_id: Identifier,
    content: blocks(z.discriminatedUnion("type", [Text, Opaque])).optional(),
    is_error: z.boolean().optional(),
    ...cacheable,
  }),
]);
export type Block = z.infer<typeof Block>;

const Message = z.strictObject({
  role: z.enum(["user", "assistant", "system"]),
  content: blocks(Block).refine((content) => content.length > 0, "must have non-empty content"),
});
export type Message = z.infer<typeof Message>;

const notAtRoot = z.never("is not supported at the top level of input_schema").optional();

const Tool = z.discriminatedUnion("type", [
  z.strictObject({
    type: z.literal("custom").nullish(),
    name: Identifier,
    description: z.string().optional(),
    input_schema: z.looseObject({
      type: z.literal("object"),
      oneOf: notAtRoot,
      anyOf: notAtRoot,
      allOf: notAtRoot,
    }),
    input_examples: z.array(z.unknown()).optional(),
    eager_input_streaming: z.boolean().nullish(),
    strict: z.boolean().optional(),
    ...cacheable,
  }),
  z.looseObject({
    type: z.enum(["web_search_20260318", "web_fetch_20260318"]),
    name: Identifier,
    ...cacheable,
  }),
]);

/** The part of a Messages request that this server knows. Like the API, it refuses other fields. */
export const Body = z.strictObject({
  model: z.string(),
  max_tokens: z.int().positive(),
  messages: z.array(Message).min(1),
  system: blocks(Text).default([]),
  tools: z.array(Tool).default([]),
  tool_choice: z.looseObject({ type: z.enum(["auto", "any", "tool", "none"]) }).optional(),
  stream: z.boolean().optional(),
  stop_sequences: z.array(z.string()).optional(),
  metadata: z.strictObject({ user_id: z.string().max(512).nullish() }).optional(),
  output_config: z
    .looseObject({ effort: z.enum(["low", "medium", "high", "xhigh", "max"]).nullish() })
    .optional(),
  thinking: z
    .looseObject({ type: z.enum(["adaptive", "enabled", "between_tools", "disabled"]) })
    .optional(),
  ...cacheable,
});
export type Body = z.infer<typeof Body>;
