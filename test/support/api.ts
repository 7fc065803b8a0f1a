import { EventSourceParserStream } from "eventsource-parser/stream";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { startService } from "./service.ts";

/** One server for the file. Any request that the strict model refused fails its test. */
export function useService(options?) {
  const service = {};
  beforeAll(async () => Object.assign(service, await startService(options)));
  afterAll(() => service.stop());
  afterEach(() => {
    const refusals = [...service.model.refusals];
    service.model.reset();
    expect(refusals).toEqual([]);
  });
  return service;
}

/** Calls the HTTP API as a script would. `headers` go with every request. */
export function apiOf(service, headers = {}) {
  const send = (method, path, body?, more = {}) =>
    service.fetch(path, {
      method,
      headers: { "Content-Type": "application/json", ...headers, ...more },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
  const json = async (method, path, body?) => (await send(method, path, body)).json();

  function conversation(id) {
    const path = `/v1/conversations/${id}`;
    const post = (request, more?, query = "") =>
      send(
        "POST",
        `${path}/turns${query}`,
        typeof request === "string" ? { text: request } : request,
        more,
      );
    const begin = async (...input) => eventsOf(await post(...input));
    return {
      id,
      path,
      post,
      begin,
      ask: async (...input) => (await begin(...input)).all(),
      follow: async (lastEventId?) =>
        eventsOf(
          await send(
            "GET",
            `${path}/events`,
            undefined,
            lastEventId && { "Last-Event-ID": lastEventId },
          ),
        ),
      read: () => json("GET", path),
      stop: () => send("POST", `${path}/stop`),
    };
  }

  const create = async (body?) => conversation((await json("POST", "/v1/conversations", body)).id);
  return { send, json, create };
}

/** Reads server-sent events on demand, and keeps those that it has read in `seen`. */
export async function eventsOf(response) {
  if (!response.ok) throw new Error(`${response.status}: ${await response.text()}`);
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  const seen = [];

  async function next() {
    const { value } = await reader.read();
    if (value) seen.push({ id: value.id, type: value.event, data: JSON.parse(value.data) });
    return value && seen.at(-1);
  }

  return {
    seen,
    async until(type) {
      for (let event = await next(); event; event = await next()) {
        if (event.type === type) return event;
      }
      throw new Error(`The stream ended with no ${type}: ${JSON.stringify(seen.at(-1))}`);
    },
    async all() {
      while (await next());
      return seen;
    },
    close: () => reader.cancel().catch(() => {}),
  };
}

export const dataOf = (events, type) =>
  events.filter((event) => event.type === type).map(({ data }) => data);

export const proseOf = (events) =>
  dataOf(events, "text")
    .map(({ text }) => text)
    .join("");

export const codeOf = (events) =>
  dataOf(events, "widget_delta")
    .map(({ code }) => code)
    .join("");

export const endOf = (events) => dataOf(events, "turn_end").at(-1);

/** A turn's parts in brief: prose as it is, and a widget as `title:status`. */
export const outlineOf = (turn) =>
  turn.parts.map((part) => (part.type === "text" ? part.text : `${part.title}:${part.status}`));

/** The tool results that the model got in its latest request. */
export const lastResults = (model) =>
  model.requests
    .at(-1)
    .messages.at(-1)
    .content.filter(({ type }) => type === "tool_result");
