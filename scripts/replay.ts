import { mkdir, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { openBrowser } from "./browser.ts";
import { runCommand, UsageError } from "./command.ts";
import { checkFence } from "./replay/check-fence.ts";
import { checkStream } from "./replay/check-stream.ts";
import { writeContactSheets } from "./replay/contact-sheet.ts";
import { REPLAY_SERVICE } from "./replay/formats.ts";
import { type Outcome, playReply } from "./replay/play-reply.ts";
import { type RecordedReply, readReplies, readStreams } from "./replay/recordings.ts";
import { type ScratchService, startScratchService } from "./server/scratch.ts";

await runCommand("npm run replay -- FOLDER [--only TEXT] [--out FOLDER] [--fence]", async () => {
  const { values: flags, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string", default: "" },
      out: { type: "string" },
      fence: { type: "boolean" },
    },
  });
  const [source] = positionals;
  if (!source || positionals.length > 1) throw new UsageError("Name one folder of recordings.");
  const wanted = ({ name }: { name: string }) => name.includes(flags.only);
  const replies = readReplies(source).filter(wanted);
  const streams = readStreams(source).filter(wanted);
  if (replies.length + streams.length === 0) {
    throw new UsageError(`${source} has no .json, .jsonl or .sse file to play.`);
  }
  const folder = resolve(flags.out ?? join("reports", basename(resolve(source))));
  await mkdir(folder, { recursive: true });

  const service = await startScratchService(REPLAY_SERVICE);
  try {
    const checked = [];
    for (const stream of streams) {
      checked.push(print({ name: stream.name, ...(await checkStream(stream, service)) }));
    }
    for (const reply of flags.fence ? replies : []) {
      checked.push(print({ name: reply.name, ...(await checkFence(reply, service)) }));
    }
    const played =
      replies.length > 0 && !flags.fence ? await playAll(replies, service, folder) : [];
    const report = { replies: played, streams: checked };
    await writeFile(join(folder, "report.json"), `${JSON.stringify(report, null, 2)}\n`);
    const failed = [...played, ...checked].filter(({ errors }) => errors.length > 0);
    console.log(`\n${failed.length} of ${played.length + checked.length} had errors: ${folder}`);
    const leaked = played.some(({ thirdPartyRequests }) => thirdPartyRequests.length > 0);
    if (failed.length > 0 || leaked) process.exitCode = 1;
  } finally {
    await service.stop();
  }
});

async function playAll(replies: RecordedReply[], service: ScratchService, folder: string) {
  await using browser = await openBrowser();
  const outcomes: Outcome[] = [];
  for (const reply of replies) {
    outcomes.push(print(await playReply(reply, { service, browser, folder })));
  }
  await writeContactSheets(outcomes, browser, folder);
  return outcomes;
}

function print<Result extends { name: string; errors: string[] }>(result: Result): Result {
  const { name, errors, ...figures } = result;
  console.log(`${errors.length > 0 ? "✗" : "✓"} ${name} ${JSON.stringify(figures)}`);
  for (const error of errors) console.log(`    ${JSON.stringify(error)}`);
  return result;
}
