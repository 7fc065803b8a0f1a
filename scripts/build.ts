import { mkdir } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { buildApp, buildWorkers } from "./build/bundles.ts";
import { buildClient } from "./build/client.ts";
import { buildComponents } from "./build/components.ts";
import { buildFrame } from "./build/frame.ts";
import { buildHosts } from "./build/hosts.ts";
import { buildLibraries } from "./build/libraries.ts";
import { runIfStale, type Step } from "./build/step.ts";
import { tryLock } from "./lock.ts";
import { fromRoot } from "./root.ts";

const TOOLCHAIN = ["package.json", "package-lock.json", "scripts/build"];
const SOURCE = [...TOOLCHAIN, "src", "guidelines"];

const STEPS: Step[] = [
  { name: "frame", inputs: SOURCE, output: "dist/frame", run: buildFrame },
  { name: "hosts", inputs: SOURCE, output: "dist/hosts", run: buildHosts },
  {
    name: "libraries",
    inputs: [...TOOLCHAIN, "src/protocol", "src/frame", "src/kit"],
    output: "dist/widget-assets",
    run: buildLibraries,
  },
  { name: "components", inputs: SOURCE, output: "dist/component-views.js", run: buildComponents },
  { name: "app", inputs: SOURCE, output: "public/build", run: buildApp },
  { name: "client", inputs: SOURCE, output: "public/embed.js", run: buildClient },
  { name: "workers", inputs: SOURCE, output: "dist/app", run: buildWorkers },
];

/** Builds whatever is out of date. Any number of processes may call it at once. */
export async function build(): Promise<void> {
  await mkdir(fromRoot("dist"), { recursive: true });
  const lock = await waitForLock(fromRoot("dist/.lock"));
  try {
    for (const step of STEPS) await runIfStale(step);
  } finally {
    lock[Symbol.dispose]();
  }
}

async function waitForLock(file: string): Promise<Disposable> {
  return tryLock(file) ?? setTimeout(50).then(() => waitForLock(file));
}

if (import.meta.main) await build();
