import { OpenAPIHono } from "@hono/zod-openapi";
import type { Context } from "hono";
import { createMiddleware } from "hono/factory";
import * as z from "zod";
import type { Principal } from "../durable/addresses.ts";
import type { Env } from "../durable/env.ts";
import type { Grounds, Policy } from "../durable/tenant/policy.ts";
import { Failure } from "../protocol/conversation.ts";
import type { Role } from "../protocol/members.ts";
import type { Session } from "../protocol/requests.ts";
import { invalidRequest } from "./errors.ts";
import { StreamedEvent } from "./openapi/event-stream.ts";

export interface AppEnv {
  Bindings: Env;
  Variables: {
    principal: Principal & { role: Role };
    credential: { via: Session["via"]; grounds: Grounds };
    policy: Policy;
    /** The request has been counted as a stranger's. */
    isCounted?: true;
  };
}

export type AppContext = Context<AppEnv>;

/** A group of routes, each described by the schemas that validate it. */
export function createRouter(): OpenAPIHono<AppEnv> {
  return new OpenAPIHono<AppEnv>({
    defaultHook(result) {
      if (!result.success) throw invalidRequest(result.error);
    },
  });
}

/** The query of a list whose cursor is a row's number. */
export const NumberedPage = z.object({ cursor: z.coerce.number().int().positive().optional() });

function json<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { description, content: { "application/json": { schema } } };
}

export const failure = { default: json(z.object({ error: Failure }), "An error.") };

export function takesJson<Schema extends z.ZodType>(schema: Schema) {
  return { required: true, content: { "application/json": { schema } } };
}

/** For a body that may be left out. Clients often label an empty one as JSON, which it is not. */
export const allowEmptyBody = createMiddleware(async (c, next) => {
  if ((await c.req.text()).trim() === "") {
    const { url, method, headers } = c.req.raw;
    c.req.raw = new Request(url, { method, headers });
    c.req.raw.headers.delete("Content-Type");
    c.req.raw.headers.delete("Content-Length");
    c.req.raw.headers.delete("Transfer-Encoding");
  }
  await next();
});

export function givesJson<Schema extends z.ZodType>(schema: Schema, description: string) {
  return { 200: json(schema, description), ...failure };
}

export function givesNothing(description: string) {
  return { 204: { description }, ...failure };
}

export function givesEvents(description: string) {
  const content = { "text/event-stream": { schema: StreamedEvent } };
  return { 200: { description, content }, ...failure };
}

export function givesEventsOrJson<Schema extends z.ZodType>(schema: Schema, description: string) {
  const content = { ...givesEvents(description)[200].content, "application/json": { schema } };
  return { 200: { description, content }, ...failure };
}

export function givesHtml(description: string) {
  return { 200: { description, content: { "text/html": { schema: z.string() } } }, ...failure };
}
