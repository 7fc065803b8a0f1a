import type { ModelRow, ModelTable } from "./model.ts";

/** For a model that has no row: nothing optional is sent, and the sizes are an assumption. */
export const PLAIN = {
  contextTokens: 128_000,
  outputTokens: 16_384,
  effort: false,
  forcedTool: false,
  caching: false,
  eagerStreaming: false,
  images: false,
  pdfs: false,
  webTools: false,
} as const satisfies ModelRow;

/** What holds for any Claude, also one that is newer than this table. */
export const ANY_CLAUDE: ModelRow = {
  provider: "anthropic",
  contextTokens: 200_000,
  outputTokens: 64_000,
  caching: true,
  eagerStreaming: true,
  images: true,
  pdfs: true,
};

const large = { contextTokens: 1_000_000, outputTokens: 128_000 };
const claude: ModelRow = { ...large, effort: true, webTools: true };
const gpt: ModelRow = {
  provider: "openai",
  contextTokens: 272_000,
  outputTokens: 128_000,
  forcedTool: true,
  images: true,
};

const costs = (input: number, output: number, cacheRead: number, cacheWrite = input) => ({
  input,
  output,
  cacheRead,
  cacheWrite,
});

/** docs/models.md says where the figures come from. */
export const KNOWN_MODELS: ModelTable = {
  "claude-fable-5-2": { ...claude, name: "Claude Fable 5.2", price: costs(8, 40, 0.2, 10) },
  "claude-opus-5-6": { ...claude, name: "Claude Opus 5.6", price: costs(4, 20, 0.2, 5) },
  "claude-opus-5-5": { ...claude, name: "Claude Opus 5.5", price: costs(4, 20, 0.2, 5) },
  "claude-sonnet-5-6": { ...claude, name: "Claude Sonnet 5.6", price: costs(2, 10, 0.1, 2.5) },
  "claude-sonnet-5-5": { ...claude, name: "Claude Sonnet 5.5", price: costs(2, 10, 0.2, 2.5) },
  "claude-opus-4-6": {
    ...claude,
    name: "Claude Opus 4.6",
    forcedTool: true,
    price: costs(5, 25, 0.5, 6.25),
  },
  "claude-sonnet-4-6": {
    ...claude,
    name: "Claude Sonnet 4.6",
    forcedTool: true,
    price: costs(3, 15, 0.3, 3.75),
  },
  "claude-haiku-5-5": {
    ...large,
    name: "Claude Haiku 5.5",
    effort: true,
    forcedTool: true,
    price: { ...costs(0.1, 0.5, 0.01, 0.125), longPrompt: { aboveTokens: 100_000, times: 5 } },
  },
  "claude-haiku-4-5": { name: "Claude Haiku 4.5", forcedTool: true, price: costs(1, 5, 0.1, 1.25) },

  "gpt-5.5": { ...gpt, name: "GPT-5.5", price: costs(5, 30, 0.5) },
  "gpt-5.4": { ...gpt, name: "GPT-5.4", price: costs(2.5, 15, 0.25) },
  "gpt-5.4-mini": { ...gpt, name: "GPT-5.4 mini", price: costs(0.75, 4.5, 0.075) },

  "kimi-k3": { ...large, name: "Kimi K3", images: true, price: costs(3, 15, 0.3) },
  "MiniMax-M4": {
    ...large,
    name: "MiniMax M4",
    provider: "anthropic",
    images: true,
    price: costs(0.8, 3.1, 0.05),
  },
  "deepseek-v4-pro": { ...large, name: "DeepSeek V4 Pro", price: costs(1.32, 3.96, 0.044) },
};
