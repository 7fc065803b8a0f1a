import { expect } from "vitest";
import { costOf } from "../../../src/agent/models/cost.ts";
import { KNOWN_MODELS } from "../../../src/agent/models/table.ts";

/** What the scripted model would bill for all that it has been asked. */
export const billOf = (model) =>
  model.exchanges.reduce(
    (sum, { body, usage }) =>
      sum +
      costOf(KNOWN_MODELS[body.model], {
        inputTokens: usage.input_tokens,
        outputTokens: usage.output_tokens,
        cacheReadTokens: usage.cache_read_input_tokens,
        cacheWriteTokens: usage.cache_creation_input_tokens,
      }),
    0,
  );

/** A tenant's usage, once no turn is running and nothing is reserved. */
export async function settledUsage({ admin }) {
  const read = () => admin.json("GET", "/v1/tenant/usage");
  await expect
    .poll(async () => (await read()).month, { timeout: 45_000 })
    .toMatchObject({ runningTurns: 0, reservedMicros: 0 });
  return read();
}

export async function refusalOf(response) {
  const { error } = await response.json();
  const retryAfter = Number(response.headers.get("Retry-After"));
  return { status: response.status, retryAfter, ...error };
}

export const conversationOf = async (tenant, user) => (await tenant.user(user)).create();
