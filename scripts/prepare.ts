// npm runs this before it packs the project, be it for `npm pack` or for a git URL.
import { build } from "./build.ts";
import { bundleCommands } from "./package/commands.ts";

await build();
await bundleCommands();
