import { request } from "node:http";
import { describe, expect, test } from "vitest";
import { gate, showWidget } from "../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { apiOf, endOf, useService } from "../support/api.ts";

const service = useService();
const api = apiOf(service);

describe("bad input", () => {
  test.each([
    ["malformed JSON", '{"text":', 400, /JSON/],
    ["no body", undefined, 400, /JSON/],
    ["a blank message", '{"text":" "}', 400, /text: must not be blank/],
    ["a field of the wrong type", '{"text":7}', 400, /text: .*string/],
    [
      "a message past the limit",
      `{"text":"${"a".repeat(LIMITS.messageChars + 1)}"}`,
      400,
      /text: Too big/,
    ],
    ["an oversized body", `{"text":"${"a".repeat(LIMITS.requestBytes)}"}`, 413, /at most/],
    [
      "endless nesting",
      `{"widget":"w","data":${"[".repeat(1e5)}${"]".repeat(1e5)}}`,
      400,
      /nested/,
    ],
    ["an unknown widget", '{"widget":"w","text":"Hi"}', 404, /no such widget/],
    ["a retry of nothing", '{"retry":true}', 409, /retried/],
  ])("%s gets a clear error and starts no turn", async (_name, body, status, message) => {
    const conversation = await api.create();
    const headers = { "Content-Type": "application/json" };
    const response = await service.fetch(`${conversation.path}/turns`, {
      method: "POST",
      headers,
      body,
    });
    expect([response.status, (await response.json()).error.message]).toEqual([
      status,
      expect.stringMatching(message),
    ]);
    expect((await conversation.read()).turns).toEqual([]);
  });

  test.each([
    ["GET", "/v1/conversations/unknown"],
    ["DELETE", "/v1/conversations/unknown"],
    ["GET", `/v1/conversations/${"%00".repeat(2000)}/events`],
    ["POST", "/v1/nothing"],
    ["GET", "//elsewhere/nothing"],
  ])("%s of something that does not exist is a 404", async (method, path) => {
    const response = await api.send(method, service.url + path);
    expect([response.status, (await response.json()).error.code]).toEqual([404, "not_found"]);
  });
});

describe("another site", () => {
  test.each(["https://other.example", "null", "http://a.widgets.localhost", "http://localhost:1"])(
    "at %s cannot act as the local user",
    async (origin) => {
      expect(
        (await api.send("POST", "/v1/conversations", undefined, { Origin: origin })).status,
      ).toBe(403);
    },
  );

  test("cannot do so by pointing its own name at this server", async () => {
    const { port } = new URL(service.url);
    const headers = { Host: `other.example:${port}` };
    const response = await new Promise((resolve) =>
      request({ host: "127.0.0.1", port, path: "/v1/conversations", headers }, resolve).end(),
    );
    expect(response.statusCode).toBe(403);
    response.destroy();
  });
});

describe("the list of conversations", () => {
  test("pages through all of them, most recently used first", async () => {
    const created = await Promise.all(
      Array.from({ length: LIMITS.conversationsPerPage + 1 }, () => api.create()),
    );
    await created[0].ask("Hello");
    await api.send("PATCH", created[0].path, { title: " Renamed " });

    const first = await api.json("GET", "/v1/conversations");
    const second = await api.json("GET", `/v1/conversations?cursor=${first.next}`);
    const ids = [...first.conversations, ...second.conversations].map(({ id }) => id);
    expect(first.conversations[0]).toMatchObject({ id: created[0].id, title: "Renamed" });
    expect(ids).toEqual(expect.arrayContaining(created.map(({ id }) => id)));
    expect(new Set(ids).size).toBe(ids.length);
  });

  test("deleting one in mid-turn ends the turn and takes its widgets with it", async () => {
    service.model.enqueue([showWidget("A", "<p>a</p>"), gate()]);
    const conversation = await api.create();
    const events = await conversation.begin("Go");
    const { url } = (await events.until("widget_end")).data;
    await api.send("DELETE", conversation.path);

    expect(endOf(await events.all()).reason).toBe("stopped");
    expect((await conversation.read()).error.code).toBe("not_found");
    expect((await service.fetch(url)).status).toBe(404);
    expect(JSON.stringify(await api.json("GET", "/v1/conversations"))).not.toContain(
      conversation.id,
    );
  });
});
