import { describe, expect, test } from "vitest";
import {
  call,
  cutOff,
  eof,
  rawCall,
  showWidget,
  streamError,
  text,
  thinking,
} from "../../scripts/scripted-model/reply.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { apiOf, dataOf, endOf, lastResults, outlineOf, useService } from "../support/api.ts";

const service = useService();
const api = apiOf(service);

async function askWith(...replies) {
  service.model.enqueue(...replies);
  const conversation = await api.create();
  const events = await conversation.ask("Go");
  const outlines = async () => (await conversation.read()).turns.map(outlineOf);
  return { conversation, events, end: endOf(events), outlines };
}

const broken = (fault) => [text("Here:"), showWidget("A", "<p>a</p><p cl", fault)];

describe("a passing fault", () => {
  test("is retried, and what it had shown is taken back", async () => {
    const { events, outlines } = await askWith(broken(streamError()), { status: 529 }, [
      text("Here:"),
    ]);
    expect(dataOf(events, "reset").map(({ turns }) => turns[0].parts)).toEqual([[]]);
    expect(await outlines()).toEqual([["Here:"]]);
  });

  test("after a finished call does not run that call again", async () => {
    const { conversation, outlines } = await askWith(
      [showWidget("A", "<p>a</p>"), text("Lost", eof())],
      [text("Kept")],
    );
    expect(await outlines()).toEqual([["A:ready", "Kept"]]);
    expect((await conversation.read()).widgets).toMatchObject([{ versions: 1 }]);
  });

  test("after a broken widget still tells the model of its errors", async () => {
    const { outlines } = await askWith(
      [showWidget("A", "<script>let = = 1</script>"), text("Lost", eof())],
      [text("Kept")],
    );
    expect(lastResults(service.model)).toMatchObject([
      { is_error: true, content: expect.stringContaining("SyntaxError") },
    ]);
    expect(await outlines()).toEqual([["A:ready", "Kept"]]);
  });

  test("that lasts ends the turn visibly, and Retry replaces what was unfinished", async () => {
    const { conversation, end, outlines } = await askWith(
      ...Array(LIMITS.attemptsPerStep).fill(broken(eof())),
    );
    expect(end).toMatchObject({ reason: "error", error: { code: "model_unavailable" } });
    expect(await outlines()).toEqual([["Here:", "A:failed"]]);

    service.model.enqueue([text("Here:")]);
    await conversation.ask({ retry: true });
    expect(await outlines()).toEqual([[], ["Here:"]]);
    expect(service.model.requests.at(-1).messages).toEqual(service.model.requests[0].messages);
  });

  test("is not waited for past the limit", async () => {
    const { end } = await askWith({ status: 429, retryAfter: 3600 });
    expect(end.error.code).toBe("model_unavailable");
  });
});

test("a refused key is named, is not retried, and loses no message", async () => {
  const { conversation, end } = await askWith({ status: 401 });
  expect(end.error).toMatchObject({
    code: "model_rejected",
    message: expect.stringContaining("API key"),
  });
  expect((await conversation.read()).turns).toMatchObject([
    { message: { text: "Go" }, status: "error" },
  ]);
});

describe("stop reasons", () => {
  test("a call cut off by the output limit is not run, the model is told, and attempts are capped", async () => {
    const { conversation, end } = await askWith(
      ...Array(LIMITS.cutOffsPerTurn + 1).fill(broken(cutOff())),
    );
    expect(lastResults(service.model)).toMatchObject([
      { is_error: true, content: expect.stringContaining("max_tokens") },
    ]);
    expect(end.error.code).toBe("output_limit");
    expect((await conversation.read()).widgets).toEqual([]);
    expect(endOf(await conversation.ask("Again")).reason).toBe("done");
  });

  test("a call cut off before its first character is told of the limit too", async () => {
    await askWith([rawCall("show_widget", cutOff())], [text("Shorter.")]);
    expect(lastResults(service.model)[0].content).toContain("max_tokens");
  });

  test("prose cut off by the output limit is kept, and Retry goes on from it", async () => {
    const { conversation, end, outlines } = await askWith([text("Long", cutOff())], [text("er")]);
    expect(end.error.code).toBe("output_limit");
    await conversation.ask({ retry: true });
    expect(await outlines()).toEqual([["Long"], ["er"]]);
  });

  test("a refusal ends the turn and runs no call", async () => {
    const { conversation, end } = await askWith({
      blocks: [showWidget("A", "<p>a</p>")],
      stop: "refusal",
    });
    expect(end.error.code).toBe("model_refused");
    expect((await conversation.read()).widgets).toEqual([]);
  });

  test("a failed schema runs no call, and the step is tried again", async () => {
    const malformed = { blocks: [showWidget("A", "<p>a</p>")], stop: "schema_enforcement_failed" };
    const { outlines } = await askWith(malformed, [text("Plain")]);
    expect(await outlines()).toEqual([["Plain"]]);
  });

  test("a paused turn is sent again as it is", async () => {
    const { outlines } = await askWith(
      { blocks: [thinking("Hm"), text("One")], stop: "pause_turn" },
      [text("Two")],
    );
    expect(await outlines()).toEqual([["One\n\nTwo"]]);
    expect(service.model.requests[1].messages.at(-1).role).toBe("assistant");
  });

  test("a model that never stops calling is stopped", async () => {
    const { end } = await askWith(...Array(99).fill([call("read_widget", { title: "A" })]));
    expect(end.error.code).toBe("step_limit");
    expect(service.model.requests).toHaveLength(LIMITS.stepsPerTurn);
  });
});

describe("a conversation that outgrows the context", () => {
  async function outgrow(reply) {
    service.model.contextWindow = 20_000;
    const conversation = await api.create();
    const answer = ({ text: asked, step }) => {
      if (asked.startsWith("<notes>"))
        return [text(asked.includes("Ada") ? "The cat is Ada." : "Nothing.")];
      return step === 0 ? reply : [text("Done")];
    };
    service.model.enqueue(...Array(99).fill(answer));
    for (const message of ["My cat is Ada", ...Array(9).fill("More")]) {
      expect(endOf(await conversation.ask(message)).reason).toBe("done");
    }
    service.model.contextWindow = undefined;
    expect(service.model.refusals.splice(0).join()).toMatch(/too long/);
    expect((await conversation.read()).turns).toHaveLength(10);
    return JSON.stringify(service.model.requests.at(-1).messages);
  }

  test("goes on without its old widget code, and with all its prose", async () => {
    const sent = await outgrow([thinking("Hm"), showWidget("A", "<p>filler</p>".repeat(900))]);
    expect(sent).toContain("My cat is Ada");
  });

  test("goes on from the model's notes when the prose itself is too long", async () => {
    const sent = await outgrow([thinking("Hm"), text("filler ".repeat(1800))]);
    expect(sent).toContain("The cat is Ada.");
  });
});
