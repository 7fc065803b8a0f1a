import * as z from "zod";

const Name = z.string().regex(/^[\w-]{1,64}$/);
const Id = z.string().min(1).max(40);

const Part = z.looseObject({
  type: z.enum(["text", "image_url", "file"]),
  text: z.string().optional(),
});

/** Its text, whether it came as a string or in parts. */
const Content = z.union([
  z.string().min(1),
  z.array(Part).transform((parts) => parts.flatMap(({ text }) => text ?? []).join("\n")),
]);

const ToolCall = z.strictObject({
  id: Id,
  type: z.literal("function"),
  function: z.strictObject({ name: z.string().min(1), arguments: z.string().regex(/^\{.*\}$/s) }),
  extra_content: z.unknown().optional(),
});

const Message = z.discriminatedUnion("role", [
  z.strictObject({ role: z.enum(["system", "user"]), content: Content }),
  z.strictObject({ role: z.literal("tool"), tool_call_id: Id, content: Content }),
  z.strictObject({
    role: z.literal("assistant"),
    content: Content.nullish(),
    tool_calls: z.array(ToolCall).min(1).optional(),
    reasoning: z.string().optional(),
    reasoning_content: z.string().optional(),
    reasoning_details: z.array(z.unknown()).optional(),
  }),
]);
export type Message = z.infer<typeof Message>;

const Tool = z.strictObject({
  type: z.literal("function"),
  function: z.strictObject({
    name: Name,
    description: z.string().optional(),
    parameters: z.looseObject({ type: z.literal("object") }),
  }),
});

/** The part of a Chat Completions request that this server knows. It refuses other fields. */
export const Body = z.strictObject({
  model: z.string().min(1),
  messages: z.array(Message).min(1),
  max_tokens: z.int().positive().optional(),
  max_completion_tokens: z.int().positive().optional(),
  reasoning_effort: z.string().optional(),
  tools: z.array(Tool).min(1).optional(),
  tool_choice: z
    .strictObject({ type: z.literal("function"), function: z.strictObject({ name: Name }) })
    .optional(),
  stream: z.literal(true),
  stream_options: z.strictObject({ include_usage: z.boolean() }).optional(),
});
export type Body = z.infer<typeof Body>;
