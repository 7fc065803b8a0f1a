import { build } from "./build.ts";
import { writeClientTypes } from "./package/client-types.ts";

await build();
writeClientTypes();
