import * as z from "zod";

const dollars = z.number().nonnegative();

/** Dollars for a million tokens, which is also micro-dollars for one. */
export const Price = z.strictObject({
  input: dollars,
  output: dollars,
  cacheRead: dollars.optional(),
  cacheWrite: dollars.optional(),
  /** A request with a longer prompt costs this many times as much. */
  longPrompt: z.strictObject({ aboveTokens: z.int(), times: z.number().min(1) }).optional(),
});
export type Price = z.infer<typeof Price>;

export const Transport = z.enum(["tool", "fence"]);

const Traits = z.strictObject({
  name: z.string().min(1),
  /** Which API it is reached through, whoever runs that. */
  provider: z.enum(["anthropic", "openai"]),
  transport: Transport,
  contextTokens: z.int().positive(),
  outputTokens: z.int().positive(),
  effort: z.boolean(),
  forcedTool: z.boolean(),
  /** It takes `cache_control`. Others may cache unasked. */
  caching: z.boolean(),
  eagerStreaming: z.boolean(),
  images: z.boolean(),
  pdfs: z.boolean(),
  webTools: z.boolean(),
  price: Price,
});

/** What a model can do and what it costs. */
export type Model = z.infer<typeof Traits> & { id: string };

/** Rows by model id. A row gives only what is known. */
export const ModelTable = z.record(z.string(), Traits.partial());
export type ModelTable = z.infer<typeof ModelTable>;
export type ModelRow = ModelTable[string];
