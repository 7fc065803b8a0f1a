import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { serve, VITRINE_URL } from "../serve.js";

const { outputFiles } = await build({
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  entryPoints: ["app.jsx"],
  bundle: true,
  write: false,
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx" } },
  define: { "process.env.VITRINE_URL": JSON.stringify(VITRINE_URL) },
});

serve({
  "/": ["text/html", readFileSync(new URL("index.html", import.meta.url))],
  "/app.js": ["text/javascript", outputFiles[0].contents],
});
