import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../../src/protocol/limits.ts";
import { freePort } from "../server/port.ts";
import { type ScratchService, startScratchService } from "../server/scratch.ts";
import { auditConversation } from "./audit-conversation.ts";
import { Bill } from "./bill.ts";
import { faultyModel } from "./faulty-model.ts";
import { Findings } from "./findings.ts";
import { auditMemory, sampleMemory } from "./memory.ts";
import { KILLING_SHARE, type Plan, roll } from "./plan.ts";
import { readSlowly } from "./slow-reader.ts";
import { Talker } from "./talker.ts";
import { ADMIN_TOKEN, createTenant, type SoakedTenant } from "./tenants.ts";

const USERS_PER_TENANT = 3;
/** Longer than any wait that a turn may rightly be in. */
const PATIENCE_MS = 2 * LIMITS.budgetWaitMs;

type Group = { tenant: SoakedTenant; talkers: Talker[] };

/** Runs the whole product under faults, and then checks every promise that it made meanwhile. */
export async function soak(plan: Plan): Promise<Findings> {
  setMaxListeners(0);
  const findings = new Findings();
  const over = new AbortController();
  const inspectorPort = await freePort(0);
  const service = await startScratchService({
    inspectorPort,
    // The breaker would answer in the model's place.
    vars: { ADMIN_TOKEN, BREAKER_PAUSE_SECONDS: "0" },
    model: {
      demos: [faultyModel(plan, findings, () => !over.signal.aborted)],
      pace: { chars: 24, everyMs: 50 },
    },
  });
  await using _ = { [Symbol.asyncDispose]: service.stop };
  const bill = new Bill(service.model);
  using _collecting = setInterval(() => bill.collect(), 1000);

  const groups = await populate(service.url, plan, findings);
  const talkers = groups.flatMap((group) => group.talkers);
  setTimeout(() => over.abort(), plan.seconds * 1000);
  const overdue = AbortSignal.timeout(plan.seconds * 1000 + PATIENCE_MS);
  await Promise.all([
    ...talkers.map((talker) => talker.talk(over.signal, overdue)),
    ...talkers.slice(0, 1).map((talker) => readSlowly(talker, findings, over.signal)),
    killRepeatedly(service, plan, findings)
      .then((pid) => sampleMemory({ pid, inspectorPort }, over.signal))
      .then((samples) => auditMemory(samples, findings)),
  ]);

  await Promise.all(groups.map((group) => takeLastTurns(group, findings)));
  // What is read from here on comes from the disk.
  await service.restart();
  bill.collect();
  for (const group of groups) await audit(group, bill, findings);
  for (const refusal of service.model.refusals) {
    findings.require(false, `The model refused a request: ${refusal}`);
  }
  return findings;
}

async function populate(url: string, plan: Plan, findings: Findings): Promise<Group[]> {
  const groups: Group[] = [];
  for (let index = 0; index < plan.tenants; index++) {
    const tenant = await createTenant(url, plan, index);
    const talkers: Talker[] = [];
    for (let nth = index; nth < plan.conversations; nth += plan.tenants) {
      const api = tenant.apiOf(`user${talkers.length % USERS_PER_TENANT}`);
      talkers.push(new Talker(`${tenant.name}_c${nth}`, api, plan, findings));
    }
    groups.push({ tenant, talkers });
  }
  return groups;
}

/** Gives the id of the process that is left running. */
async function killRepeatedly(service: ScratchService, plan: Plan, findings: Findings) {
  const start = Date.now();
  const slotMs = (plan.seconds * 1000 * KILLING_SHARE) / plan.kills;
  for (let kill = 0; kill < plan.kills; kill++) {
    const due = start + (kill + 0.25 + 0.75 * roll(plan, "kill", kill)) * slotMs;
    await sleep(Math.max(due - Date.now(), slotMs / 4));
    await service.restart();
    findings.count("server: killed");
  }
  return service.pid() ?? 0;
}

async function takeLastTurns({ tenant, talkers }: Group, findings: Findings): Promise<void> {
  await tenant.auditBudgets(findings);
  await tenant.liftBudgets();
  const overdue = AbortSignal.timeout(PATIENCE_MS);
  for (const talker of talkers) {
    const turn = await talker.ask(overdue);
    findings.require(turn?.status === "done", `Broken: ${talker.name} takes no further turn.`);
    // This settles with the ledger, which the end of a turn does not wait for.
    await talker.live.stop();
  }
}

async function audit({ tenant, talkers }: Group, bill: Bill, findings: Findings): Promise<void> {
  await Promise.all(talkers.map((talker) => auditConversation(talker, findings)));
  const { name } = tenant;
  const { month, total } = await tenant.usage();
  const turns = talkers.flatMap(({ accepted }) => accepted).length;
  findings.require(
    month.runningTurns + month.reservedMicros === 0,
    `Stuck: the ledger of ${name} still holds ${month.runningTurns} turns.`,
  );
  findings.require(
    total.turns === turns,
    `Lost or doubled: the ledger of ${name} counts ${total.turns} turns of ${turns}.`,
  );
  findings.require(
    total.costMicros >= bill.microsOf(name),
    `Undercharged: ${name} used ${bill.microsOf(name)} micro-dollars, and paid ${total.costMicros}.`,
  );
}
