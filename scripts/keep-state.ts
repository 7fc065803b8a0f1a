// Writes this version's state folder into test/fixtures/state/, for every later version to open.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../package.json" with { type: "json" };
import { pack } from "./kept-state/archive.ts";
import { furnishTenant } from "./kept-state/furnish.ts";
import { MANIFEST, take } from "./kept-state/readings.ts";
import { fromRoot } from "./root.ts";
import { startScratchService } from "./server/scratch.ts";

const ADMIN_TOKEN = "the operator's token of a kept state, which guards nothing";

const file = `test/fixtures/state/${manifest.version}.zip`;
if (existsSync(fromRoot(file))) {
  console.error(`${file} exists, and must stay as it is. Raise the version in package.json first.`);
  process.exit(2);
}

const service = await startScratchService({ vars: { ADMIN_TOKEN } });
try {
  const { readings, model, resumable } = await furnishTenant(service, ADMIN_TOKEN);
  readings.push({ path: "/v1/admin/tenants", headers: { Authorization: `Bearer ${ADMIN_TOKEN}` } });
  const answers = [];
  for (const reading of readings) {
    answers.push({ reading, answer: await take(service.url, reading) });
  }
  await service.kill();

  const contents = { vars: { ADMIN_TOKEN, MODEL: model }, answers, resumable };
  writeFileSync(join(service.stateDir, MANIFEST), JSON.stringify(contents, null, 2));
  writeFileSync(fromRoot(file), await pack(service.stateDir));
  console.log(`Wrote ${file}.`);
} finally {
  await service.stop();
}
