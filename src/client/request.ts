import type { Failure } from "../protocol/conversation.ts";
import { VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import { keepToken, type TokenSource } from "./token.ts";

/** The server may hold a message back while it waits for budget. */
const ANSWER_MS = LIMITS.budgetWaitMs + 2 * LIMITS.heartbeatMs;

export interface ApiOptions {
  /** The deployment's origin. Without one, requests go to the page's own. */
  baseUrl?: string;
  /** Asked before the first request, and again whenever the last token is refused. */
  token?: TokenSource;
  /** Told when a request is refused for want of a valid credential, before it throws. */
  onUnauthorized?: () => void;
}

export interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** In place of `fetch`. */
  send?(url: string, init: RequestInit): Promise<Response>;
}

/**
 * Calls routes under /v1. The service's refusals are thrown as `VitrineError`. Any other
 * error means that no answer came from it, so the request may or may not have taken effect.
 */
export function createRequester({ baseUrl = "", token, onUnauthorized }: ApiOptions = {}) {
  const withToken = token && keepToken(token);

  async function request(method: string, path: string, options: RequestOptions = {}) {
    const headers = new Headers(options.headers);
    const { body: given, send = fetch } = options;
    const body = given instanceof FormData ? given : JSON.stringify(given);
    if (typeof body === "string") headers.set("Content-Type", "application/json");
    const url = `${baseUrl.replace(/\/$/, "")}/v1${path}`;
    const attempt = (bearer?: string) => {
      if (bearer !== undefined) headers.set("Authorization", `Bearer ${bearer}`);
      return send(url, { method, headers, body, signal: options.signal });
    };
    const response = await (withToken ? withToken(attempt) : attempt());
    if (response.status === 401) onUnauthorized?.();
    if (!response.ok) throw await refusal(response);
    return response;
  }

  const json = async <Answer>(method: string, path: string, options?: RequestOptions) =>
    (await (await request(method, path, options)).json()) as Answer;

  return { request, json };
}

/** A connection can die without closing before the answer begins, and `fetch` would wait on. */
export function fetchInTime(url: string, init: RequestInit): Promise<Response> {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), ANSWER_MS);
  const signal = AbortSignal.any([late.signal, init.signal ?? late.signal]);
  return fetch(url, { ...init, signal }).finally(() => clearTimeout(timer));
}

export async function refusal(response: Response): Promise<Error> {
  const body: { error?: Failure } | undefined = await response.json().catch(() => undefined);
  // A gateway in front of the service answers in a format of its own.
  if (!body?.error?.code) return new Error(`The server answered ${response.status}.`);
  const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
  return new VitrineError(body.error.code, body.error.message, retryAfter);
}
