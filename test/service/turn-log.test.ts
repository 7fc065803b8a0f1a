import { expect, test } from "vitest";
import { call, showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { apiOf, endOf, useService } from "../support/api.ts";
import { bars } from "../support/blocks.ts";

const log = [];
const service = useService({ onLog: (line) => log.push(line) });
const api = apiOf(service);

test("a turn logs one line of figures, with nothing that anyone wrote", async () => {
  const repair = call("edit_widget", { title: "secret", edits: [{ old: "(", new: "()" }] });
  service.model.enqueue(
    [text("secret"), showWidget("secret", "<p>a</p><script>secret(</script>")],
    [repair],
  );
  const { usage } = endOf(await (await api.create()).ask("secret"));
  await expect.poll(() => log).toHaveLength(1);
  expect(log[0]).not.toContain("secret");

  const report = JSON.parse(log[0]);
  expect(report).toMatchObject({
    ...usage,
    event: "turn",
    model: "claude-sonnet-5-6",
    outcome: "done",
    widgets: 2,
    brokenWidgets: 1,
    repairs: 1,
    toolCalls: 2,
  });
  expect(report.firstVisualMs).toBeLessThanOrEqual(report.durationMs);
  const { inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens } = usage;
  const micros =
    inputTokens * 2 + outputTokens * 10 + cacheReadTokens * 0.1 + cacheWriteTokens * 2.5;
  expect(report.costMicros).toBeCloseTo(micros, -1);
});

test("a warning is logged once more than 5% of a tenant's blocks are invalid", async () => {
  const conversation = await api.create();
  const [good, bad] = [bars(["x"], [1]), bars(["x"], [1, 2])];
  const turns = [Array(7).fill(good), Array(7).fill(good), [...Array(5).fill(good), bad], [bad]];
  for (const blocks of turns) {
    service.model.enqueue(blocks, [text("There.")]);
    await conversation.ask("Show");
  }
  await expect
    .poll(() => log.filter((line) => line.includes("invalid_blocks")))
    .toEqual([expect.stringContaining("2 of 21 blocks")]);
});
