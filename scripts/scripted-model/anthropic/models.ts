export interface ModelTraits {
  contextWindow: number;
  maxOutputTokens: number;
  /** Thinking cannot be turned off, and a tool cannot be forced. */
  alwaysThinks: boolean;
}

const large = { contextWindow: 1_000_000, maxOutputTokens: 128_000 };
const small = { contextWindow: 200_000, maxOutputTokens: 64_000 };

/** The models that the scripted server answers to. */
export const MODELS = new Map<string, ModelTraits>([
  ["claude-fable-5-2", { ...large, alwaysThinks: true }],
  ["claude-opus-5-6", { ...large, alwaysThinks: true }],
  ["claude-sonnet-5-6", { ...large, alwaysThinks: true }],
  ["claude-opus-5-5", { ...large, alwaysThinks: true }],
  ["claude-sonnet-5-5", { ...large, alwaysThinks: true }],
  ["claude-opus-4-6", { ...large, alwaysThinks: false }],
  ["claude-sonnet-4-6", { ...large, alwaysThinks: false }],
  ["claude-haiku-5-5", { ...large, alwaysThinks: false }],
  ["claude-haiku-4-5", { ...small, alwaysThinks: false }],
]);

/** Any other maker's model, behind an endpoint that lacks the newest request fields. */
export const COMPATIBLE: ModelTraits = { ...small, alwaysThinks: false };
