import { cloudflareTest } from "@cloudflare/vitest-plugin";
import { defineConfig, type Plugin } from "vitest/config";

Object.assign(process.env, {
  WRANGLER_SEND_METRICS: "false",
  WRANGLER_HIDE_BANNER: "true",
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
});

/** Imports `.md` and `.txt` files as text, as the build does. */
const textModules: Plugin = {
  name: "text-modules",
  enforce: "pre",
  transform: (text, id) =>
    /\.(md|txt)$/.test(id) ? `export default ${JSON.stringify(text)};` : undefined,
};

const inWorkerd = cloudflareTest({
  main: "src/worker/index.ts",
  wrangler: { configPath: "wrangler.toml" },
  // These win over a developer's .dev.vars, so that no test can reach a real model.
  miniflare: {
    // The widget Worker does not run in this pool.
    serviceBindings: { LIBRARIES: () => new Response(null, { status: 404 }) },
    bindings: {
      LOCAL: "true",
      ANTHROPIC_API_KEY: "scripted-model-key",
      ANTHROPIC_BASE_URL: "http://model.invalid",
      OPENAI_API_KEY: "",
      OPENAI_BASE_URL: "",
      MODEL: "",
      MODE: "",
      BREAKER_PAUSE_SECONDS: "0",
      MODELS: "",
      MODEL_TABLE: "",
      WIDGET_TRANSPORT: "",
      SIGNING_SECRET: "the signing secret of the tests inside workerd",
      WIDGET_URL_SECRET: "the URL secret of the tests inside workerd",
      WIDGET_ORIGIN: "http://*.widgets.localhost",
    },
  },
});

const project = (name: string, { plugins = [] as Plugin[], isolate = true } = {}) => ({
  extends: true as const,
  plugins,
  test: { name, isolate, include: [`test/${name}/**/*.test.{ts,tsx}`] },
});

export default defineConfig({
  plugins: [textModules],
  test: {
    globalSetup: "test/support/setup.ts",
    // Generous, because tests wait for conditions and must pass on a busy machine.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000 } },
    // One more than two cores, since many tests wait for the product's own timers.
    maxWorkers: 3,
    // The server logs a line for each turn.
    silent: "passed-only",
    projects: [
      project("unit"),
      project("workers", { plugins: [inWorkerd] }),
      // Each file has a server of its own, so they can share a process and load wrangler once.
      project("service", { isolate: false }),
      project("browser", { isolate: false }),
    ],
  },
});
