import { parseArgs } from "node:util";
import { build } from "./build.ts";
import { IS_INSTALLED, runCommand, UsageError } from "./command.ts";
import { firstSignIn } from "./deploy/first-sign-in.ts";
import { readPlan } from "./deploy/plan.ts";
import { publish, rehearse } from "./deploy/publish.ts";
import { runWrangler, WranglerError } from "./deploy/wrangler.ts";

const COMMAND = IS_INSTALLED ? "vitrine deploy" : "npm run deploy --";

await runCommand(`${COMMAND} [--vars .prod.vars] [--dry-run]`, async () => {
  const { values: flags } = parseArgs({
    options: {
      vars: { type: "string", default: ".prod.vars" },
      "dry-run": { type: "boolean", default: false },
    },
  });
  const plan = readPlan(flags.vars);
  await build();
  try {
    if (flags["dry-run"]) {
      await rehearse(plan, runWrangler);
      return console.log("\nBoth Workers are ready to deploy. Nothing was uploaded.");
    }
    const { appOrigin, adminToken } = await publish(plan, runWrangler);
    console.log(`\nVitrine is deployed at ${appOrigin}`);
    console.log(`The operator signs in at ${appOrigin}/operator, with ADMIN_TOKEN.`);
    if (!adminToken) return;
    console.log(`ADMIN_TOKEN is in ${plan.file}. Keep that file safe: Cloudflare never shows it.`);
    const link = await firstSignIn(appOrigin, adminToken);
    if (link) console.log(`\nSign in with this link, which works once:\n${link}`);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const { message } = error as Error;
    console.error(error instanceof WranglerError ? error.printed + message : message);
    console.error("It is safe to run this command again.");
    process.exitCode = 1;
  }
});
