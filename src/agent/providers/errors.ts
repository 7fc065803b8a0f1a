import { ModelError } from "../provider.ts";

const TRANSIENT_STATUSES = [408, 409, 429];

/** Providers give these no code of their own, so their wording is all there is to go by. */
const ABOUT_THE_TRANSCRIPT = /too long|context.(?:length|window|limit|size)|signature/i;
const ABOUT_A_FILE = /\b(?:image|pdf)/i;

/** Classifies what an SDK threw. Its message about a key may quote the key, so is never passed on. */
export function modelErrorOf(error: unknown): ModelError {
  if (error instanceof ModelError) return error;
  const { status, headers, message } = error as Error & { status?: number; headers?: Headers };
  if (status === undefined) {
    return new ModelError("transient", "The model could not be reached, or its answer broke off.");
  }
  if (status >= 500 || TRANSIENT_STATUSES.includes(status)) {
    const retryAfterMs = Number(headers?.get("retry-after")) * 1000 || undefined;
    const text = `The model is overloaded or unavailable (${status}). Try again shortly.`;
    return new ModelError("transient", text, { status, retryAfterMs });
  }
  if (status === 413 || (status === 400 && ABOUT_THE_TRANSCRIPT.test(message))) {
    return new ModelError("transcript", "This is too long for the model.", { status });
  }
  // Every later request would carry the same file, until a compaction leaves it out.
  if (status === 400 && ABOUT_A_FILE.test(message)) {
    const text = "The model could not read an image or a PDF. The next message goes without it.";
    return new ModelError("transcript", text, { status });
  }
  return new ModelError("permanent", describeRejection(status, message), { status });
}

function describeRejection(status: number, message: string): string {
  if (status === 401 || status === 403) {
    return `The model's provider refused this service's API key (${status}). Its operator should check the key.`;
  }
  if (status === 404) return "The model's provider does not know this model (404).";
  return `The model's provider rejected the request: ${message.slice(0, 300).toWellFormed()}`;
}
