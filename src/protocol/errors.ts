/** Every error code, with the HTTP status that carries it. */
export const ERROR_STATUS = {
  invalid_request: 400,
  unauthorized: 401,
  forbidden: 403,
  suspended: 403,
  not_found: 404,
  turn_in_progress: 409,
  conflict: 409,
  too_large: 413,
  unsupported_media_type: 415,
  unreadable_file: 422,
  wrong_encoding: 422,
  rate_limited: 429,
  budget_exhausted: 429,
  storage_full: 429,
  internal: 500,
  misconfigured: 503,

  // These end a turn, so they usually arrive in `turn_end`.
  model_unavailable: 502,
  model_rejected: 502,
  model_refused: 502,
  output_limit: 502,
  step_limit: 502,
  interrupted: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/**
 * A failure whose message is fit to show to the caller. It keeps everything in own properties,
 * because Workers RPC carries those across and drops the class.
 */
export class VitrineError extends Error {
  override readonly name = "VitrineError";
  readonly code: ErrorCode;
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ErrorCode, message: string, retryAfterSeconds?: number) {
    super(message);
    this.code = code;
    this.retryAfterSeconds = retryAfterSeconds;
  }
}

export function isVitrineError(error: unknown): error is VitrineError {
  return error instanceof Error && error.name === "VitrineError";
}

/** What the caller may hear of anything thrown. A fault of ours is logged, and not described. */
export function fitToShow(error: unknown): VitrineError {
  if (isVitrineError(error)) return error;
  console.error(error);
  return new VitrineError("internal", "Something went wrong on our side. Try again.");
}

export function notFound(thing: string): VitrineError {
  return new VitrineError("not_found", `There is no such ${thing}.`);
}
