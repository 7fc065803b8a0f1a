import { bodyLimit } from "hono/body-limit";
import { createMiddleware } from "hono/factory";
import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";

/** Answers are private and are data: no cache keeps one, and no page embeds or sniffs one. */
export const secureApi = createMiddleware((c, next) => {
  c.header("Cache-Control", "no-store");
  c.header("X-Content-Type-Options", "nosniff");
  c.header("Cross-Origin-Resource-Policy", "same-origin");
  return next();
});

export const limitBody = bodyLimit({
  maxSize: LIMITS.requestBytes,
  onError() {
    throw new VitrineError("too_large", `A body may be at most ${LIMITS.requestBytes} bytes.`);
  },
});
