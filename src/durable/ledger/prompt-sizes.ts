import type { Charge, InputSize } from "./terms.ts";

/**
 * A prompt has no more tokens than the smallest request that began with it. That is about a
 * quarter of its bytes, so knowing it lets a budget be spent much closer to its end.
 */
export class PromptSizes {
  readonly #kv: SyncKvStorage;

  constructor(kv: SyncKvStorage) {
    this.#kv = kv;
  }

  learn({ counted }: Charge): void {
    if (!counted || counted.tokens >= this.#tokensIn(counted.prompt)) return;
    this.#kv.put(`promptTokens:${counted.prompt}`, counted.tokens);
  }

  mostTokensIn({ prompt, bytesAfterPrompt, atMostTokens }: InputSize): number {
    return Math.min(atMostTokens, this.#tokensIn(prompt) + bytesAfterPrompt);
  }

  #tokensIn(prompt: string): number {
    return this.#kv.get<number>(`promptTokens:${prompt}`) ?? Number.POSITIVE_INFINITY;
  }
}
