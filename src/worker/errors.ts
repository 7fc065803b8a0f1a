import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type * as z from "zod";
import { ERROR_STATUS, fitToShow, notFound, VitrineError } from "../protocol/errors.ts";
import { clip } from "../protocol/text.ts";

export function answerError(error: unknown, c: Context): Response {
  const { code, message, retryAfterSeconds } = explain(error);
  if (retryAfterSeconds !== undefined) c.header("Retry-After", String(retryAfterSeconds));
  return c.json({ error: { code, message } }, ERROR_STATUS[code]);
}

export function answerNotFound(c: Context): Response {
  return answerError(notFound("route"), c);
}

export function invalidRequest(error: z.ZodError): VitrineError {
  const problems = closestIssues(error.issues).map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  return new VitrineError("invalid_request", clip(problems.join("; "), 500));
}

/** Of the shapes that a union allows, the one with the fewest faults is what was meant. */
function closestIssues(issues: z.core.$ZodIssue[]): z.core.$ZodIssue[] {
  return issues.flatMap((issue) => {
    if (issue.code !== "invalid_union") return [issue];
    return issue.errors.toSorted((a, b) => distanceOf(a) - distanceOf(b))[0] ?? [issue];
  });
}

/** A key that a shape does not have says more against it than a bad value does. */
function distanceOf(issues: z.core.$ZodIssue[]): number {
  return issues.length + issues.filter(({ code }) => code === "unrecognized_keys").length;
}

function explain(error: unknown): VitrineError {
  if (error instanceof HTTPException && error.status === 415) {
    return new VitrineError("unsupported_media_type", "The body has the wrong Content-Type.");
  }
  if (error instanceof HTTPException && error.status === 400) {
    return new VitrineError("invalid_request", error.message);
  }
  return fitToShow(error);
}
