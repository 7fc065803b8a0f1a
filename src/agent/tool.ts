import * as z from "zod";
import type { TurnHost } from "./host.ts";
import type { ToolDefinition } from "./provider.ts";
import type { InputListener } from "./streaming/input-decoder.ts";
import type { ToolResult } from "./transcript.ts";

export interface Outcome {
  result: ToolResult;
  /** The call's effects and closing events. It runs inside the commit that records the call. */
  apply?(): void;
  /** Runs when the step is over. A result that it gives takes the first one's place. */
  review?(): Promise<ToolResult | undefined>;
}

/** One call of a tool, from its first character. */
export interface ToolCall<Input> extends InputListener {
  run(input: Input): Promise<Outcome> | Outcome;
  /** The call will have no effect: close whatever it has shown. */
  abandon?(): void;
}

export interface Tool {
  definition: ToolDefinition;
  open(host: TurnHost): ToolCall<unknown>;
}

/** A mistake in a call, with a message that tells the model how to do better. */
export class ToolError extends Error {}

/**
 * Makes a tool from its Zod schema, which both describes the input and checks it.
 *
 * @example
 * defineTool({
 *   name: "shout",
 *   description: "Repeats text in capitals.",
 *   input: z.object({ text: z.string() }),
 *   open: () => ({ run: ({ text }) => ({ result: { text: text.toUpperCase() } }) }),
 * });
 */
export function defineTool<Schema extends z.ZodObject>(tool: {
  name: string;
  description: string;
  input: Schema;
  open(host: TurnHost): ToolCall<z.output<Schema>>;
}): Tool {
  return {
    definition: definitionOf(tool),
    open(host) {
      const call = tool.open(host);
      return { ...call, run: (input) => call.run(parseInput(tool.input, input)) };
    },
  };
}

export function definitionOf(tool: {
  name: string;
  description: string;
  input: z.ZodObject;
}): ToolDefinition {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(tool.input, { io: "input" });
  return { name: tool.name, description: tool.description, inputSchema };
}

export function parseInput<Schema extends z.ZodObject>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new ToolError(`The input is not valid.\n${z.prettifyError(parsed.error)}`);
}

/** Models now and then send a list or an object as a string of JSON, or `null` for "none". */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess(unquoted, schema);
}

/** As `lenient`, and one item may come without its list. */
export function lenientList<Schema extends z.ZodType>(schema: Schema): z.ZodPreprocess<Schema> {
  return z.preprocess((value) => (value == null ? undefined : [unquoted(value)].flat()), schema);
}

function unquoted(value: unknown): unknown {
  if (typeof value !== "string") return value ?? undefined;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
