import { describe, expect, test } from "vitest";
import { call, showWidget } from "../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { endOf, lastResults, useService } from "../support/api.ts";
import { PNG, upload } from "../support/files.ts";
import { widgetOf } from "../support/links.ts";
import { ADMIN_TOKEN, bearer, createTenant } from "../support/tenants.ts";

const service = useService({ vars: { ADMIN_TOKEN } });

const chars = (count) => "a".repeat(count);
const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const nested = (depth) => (depth === 0 ? 0 : [nested(depth - 1)]);

/** A new tenant with a widget, and a short way to ask for each kind of thing. */
async function furnish() {
  const tenant = await createTenant(service);
  const { admin } = tenant;
  const { conversation, request, storage } = await widgetOf(service, admin);
  const { widget } = request;
  const post = (path, body) => admin.send("POST", path, body);
  return {
    ...tenant,
    conversation,
    storage,
    post,
    ask: (body) => conversation.post(body, { Accept: "application/json" }),
    widget,
    store: (key, value, scope = "personal") =>
      post(`${conversation.path}/widgets/${widget}/storage`, { op: "set", scope, key, value }),
    attach: (contents) =>
      upload(service, conversation, "data", contents, { headers: bearer(tenant.apiKey) }),
  };
}

describe("a size", () => {
  const SIZES = {
    messageChars: (at, size) => at.ask(chars(size)),
    widgetMessageChars: (at, size) => at.ask({ widget: at.widget, text: chars(size) }),
    jsonDepth: (at, size) => at.store("key", nested(size)),
    titleChars: (at, size) => at.admin.send("PATCH", at.conversation.path, { title: chars(size) }),
    nameChars: (at, size) => at.settings({ name: chars(size) }),
    userChars: (at, size) => at.post("/v1/tenant/invitations", { user: chars(size) }),
    instructionsChars: (at, size) => at.settings({ instructions: chars(size) }),
    listEntries: (at, size) =>
      at.settings({ allowedOrigins: list(size, (n) => `https://${n}a.example`) }),
    storageKeyChars: (at, size) => at.store(chars(size), 1),
    tallyAnswerChars: (at, size) => at.store("question", chars(size), "tally"),
    columnsPerTable: (at, size) =>
      at.attach(`${list(size, (n) => `c${n}`)}\n${list(size, Number)}`),
    imagePixelsPerSide(at, size) {
      const image = Buffer.from(PNG);
      image.writeUInt32BE(size, image.indexOf("IHDR") + 4);
      return at.attach(image);
    },
  };

  test.each(Object.keys(SIZES))(
    "of %s is taken, and any more is refused by its figure",
    async (name) => {
      const at = await furnish();
      const held = async () => {
        const { title, turns } = await at.conversation.read();
        const paths = [
          `${at.conversation.path}/files`,
          "/v1/tenant/settings",
          "/v1/tenant/members",
        ];
        const rest = await Promise.all(paths.map((path) => at.admin.json("GET", path)));
        return [title, turns.length, rest, await at.storage({ op: "entries", scope: "personal" })];
      };
      const limit = LIMITS[name];
      const taken = await SIZES[name](at, limit);
      expect(taken.ok, await taken.text()).toBe(true);

      const before = await held();
      for (const size of [limit + 1, limit * 15]) {
        const response = await SIZES[name](at, size);
        expect([400, 413]).toContain(response.status);
        expect((await response.json()).error.message.replaceAll(",", "")).toContain(String(limit));
      }
      expect(await held()).toEqual(before);
    },
  );
});

describe("a count", () => {
  const COUNTS = {
    keysPerTenant: (at) => at.post("/v1/tenant/keys", { name: "Key" }),
    filesPerConversation: (at) => at.attach("a,b\n1,2"),
    mediaPerConversation: (at) => at.attach(PNG),
  };

  test.each(Object.keys(COUNTS))("stops at %s, though more come at once", async (name) => {
    const at = await furnish();
    const room = LIMITS[name] - Number(name === "keysPerTenant");
    const answers = await Promise.all(list(room + 10, async () => (await COUNTS[name](at)).json()));
    const refusals = answers.flatMap(({ error }) => error?.message ?? []);
    expect(refusals).toEqual(list(10, () => expect.stringContaining(String(LIMITS[name]))));
  });

  test("of streams past the limit closes the oldest, and the rest get the whole turn", async () => {
    const { conversation } = await furnish();
    const { eventId } = await conversation.read();
    const streams = [];
    for (let n = 0; n < LIMITS.subscribersPerConversation + 10; n++) {
      streams.push(await conversation.follow(eventId));
    }
    await conversation.ask("Go");
    const ends = await Promise.all(streams.map(async (stream) => endOf(await stream.all())));
    // The stream of the turn itself takes one place.
    expect(ends.findIndex(Boolean)).toBe(11);
    expect(ends.slice(11).every(({ reason }) => reason === "done")).toBe(true);
  });
});

describe("a model that goes past a limit", () => {
  const answerWith = async (conversation, ...blocks) => {
    service.model.enqueue({ blocks, pace: { chars: 4000, everyMs: 0 } });
    const events = await conversation.ask("Go");
    expect(endOf(events).reason).toBe("done");
    return lastResults(service.model).map(({ content }) => JSON.stringify(content));
  };

  test("of calls has the first ones run, and is told of the rest", async () => {
    const { conversation } = await furnish();
    const calls = list(LIMITS.callsPerStep * 4, (n) => showWidget(`W${n}`, "<p>a</p>"));
    const results = await answerWith(conversation, ...calls);
    const refused = results.filter((result) => result.includes(`most ${LIMITS.callsPerStep}`));
    expect(refused).toHaveLength(LIMITS.callsPerStep * 3);
    expect((await conversation.read()).widgets).toHaveLength(1 + LIMITS.callsPerStep);
  });

  test("of edits or of a widget's size is told, and the widget stays as it was", async () => {
    const { conversation } = await furnish();
    const grow = (count, by) => {
      const edits = list(count, () => ({ old: "Hello", new: `Hello${chars(by)}` }));
      return answerWith(conversation, call("edit_widget", { title: "Poll", edits }));
    };
    expect(await grow(LIMITS.editsPerCall, 0)).toEqual([expect.stringContaining("version 2")]);
    expect(await grow(LIMITS.editsPerCall * 10, 0)).toEqual([
      expect.stringContaining(`${LIMITS.editsPerCall} items`),
    ]);
    // One response is too short to hold a widget of this size.
    const third = Math.floor((LIMITS.widgetBytes - "<p>Hello</p>".length) / 3);
    for (let n = 0; n < 3; n++) await grow(1, third);
    expect(await grow(1, 3)).toEqual([expect.stringContaining(`${LIMITS.widgetBytes} bytes`)]);
    expect((await conversation.read()).widgets).toMatchObject([{ version: 5 }]);
  });
});
