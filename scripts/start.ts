import { IS_INSTALLED, runCommand } from "./command.ts";
import { FLAGS, serveLocally } from "./server/local.ts";

const USAGE = IS_INSTALLED
  ? `vitrine ${FLAGS}\n       vitrine deploy [--help]`
  : `npm start -- ${FLAGS}`;

await runCommand(USAGE, serveLocally);
