/** Gets a user's token from the page's own backend. */
export type TokenSource = () => string | Promise<string>;

/** A backend that is down often answers with nothing, which must not pass for a refused user. */
function required(token: string): string {
  if (!token) throw new Error("The token callback gave no token.");
  return token;
}

/**
 * Keeps a token until the service refuses it. Going by the refusal, and not by the time, holds
 * when the device's clock is wrong, and when a token is revoked early.
 */
export function keepToken(source: TokenSource) {
  let kept: Promise<string> | undefined;

  function get(): Promise<string> {
    kept ??= Promise.resolve()
      .then(source)
      .then(required)
      .catch((error) => {
        kept = undefined;
        throw error;
      });
    return kept;
  }

  /** Makes a request, and once more with a new token if it is refused, which has no effect. */
  return async (attempt: (token: string) => Promise<Response>): Promise<Response> => {
    const used = get();
    const response = await attempt(await used);
    if (response.status !== 401) return response;
    // Requests that are refused together share one renewal.
    if (kept === used) kept = undefined;
    return attempt(await get());
  };
}
