// What `npm run dev` starts after each change: `npm start`, behind a Worker that reloads pages.
import { randomUUID } from "node:crypto";
import { runCommand } from "../command.ts";
import { fromRoot } from "../root.ts";
import { FLAGS, serveLocally } from "../server/local.ts";

await runCommand(`npm run dev -- ${FLAGS}`, () =>
  serveLocally([
    {
      name: "reloader",
      modulesRoot: fromRoot(),
      modules: [{ type: "ESModule", path: fromRoot("scripts/dev/reloader.js") }],
      compatibilityDate: "2026-12-01",
      routes: ["localhost/*"],
      serviceBindings: { APP: "vitrine" },
      bindings: { RUN: randomUUID() },
    },
  ]),
);
