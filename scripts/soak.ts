import { parseArgs } from "node:util";
import * as z from "zod";
import { runCommand, UsageError } from "./command.ts";
import { FULL_PLAN } from "./soak/plan.ts";
import { soak } from "./soak/run.ts";

const count = (least: number) => z.coerce.number().int().min(least).max(86_400);

const Plan = z.object({
  seed: z.string(),
  seconds: count(1),
  tenants: count(1),
  conversations: count(1),
  kills: count(0),
});

await runCommand(
  "npm run soak -- [--seed TEXT] [--seconds N] [--tenants N] [--conversations N] [--kills N]",
  async () => {
    const flags = Object.keys(FULL_PLAN).map((name) => [name, { type: "string" }] as const);
    const { values } = parseArgs({ options: Object.fromEntries(flags) });
    const { data: plan, error } = Plan.safeParse({ ...FULL_PLAN, ...values });
    if (error) throw new UsageError(z.prettifyError(error));

    console.log("Soaking with the scripted model:", plan);
    const { counts, violations } = await soak(plan);
    console.table(Object.fromEntries(Object.entries(counts).sort()));
    console.log(violations.join("\n") || "Every promise held.");
    process.exitCode = violations.length > 0 ? 1 : 0;
  },
);
