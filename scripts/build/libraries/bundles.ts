import { runInNewContext } from "node:vm";
import { compile } from "../frame-code.ts";
import { readFromPackage } from "./packages.ts";

interface Bundle {
  library: string;
  part?: string;
  /** The maker's own browser build, and the expression for what it defines. */
  file?: string;
  value?: string;
  /** Our code to run after it, from `src/frame/libraries/served`. */
  addition?: string;
  /** A library that its module must import first. */
  needs?: string;
  /** Whether its module has named exports beside the default one. */
  named?: true;
}

const chartPlugin = (library: string, build: string, value?: string): Bundle => ({
  library,
  file: `dist/${library}${build}.min.js`,
  value,
  needs: "chart.js",
});

const katexPart = (part: string, value?: string): Bundle => ({
  library: "katex",
  part,
  file: `dist/contrib/${part}.min.js`,
  value,
  needs: "katex",
});

const BUNDLES: Bundle[] = [
  {
    library: "chart.js",
    file: "dist/chart.umd.min.js",
    value: "Chart",
    addition: "chart.ts",
    named: true,
  },
  { library: "chart.js", part: "helpers", value: "Chart.helpers", needs: "chart.js", named: true },
  chartPlugin("chartjs-plugin-annotation", "", 'self["chartjs-plugin-annotation"]'),
  chartPlugin("chartjs-plugin-datalabels", "", "ChartDataLabels"),
  chartPlugin("chartjs-adapter-date-fns", ".bundle"),
  { library: "d3", file: "dist/d3.min.js", value: "d3", named: true },
  { library: "mermaid", file: "dist/mermaid.min.js", value: "mermaid", addition: "mermaid.ts" },
  { library: "katex", file: "dist/katex.min.js", value: "katex", named: true },
  katexPart("auto-render", "renderMathInElement"),
  katexPart("mhchem"),
  katexPart("copy-tex"),
  { library: "tone", file: "build/Tone.js", value: "Tone", named: true },
  {
    library: "lucide",
    file: "dist/umd/lucide.min.js",
    value: "lucide",
    addition: "lucide.ts",
    named: true,
  },
];

/**
 * Each library but three.js, as a classic script and as a module. The module is the same build with
 * exports added, so it also defines the global, which is what `import "…/chart.umd.js"` expects.
 */
export async function* bundledFiles(): AsyncGenerator<[string, string]> {
  const globals: Record<string, unknown> = { console: { log() {} } };
  globals.self = globals;
  for (const { library, part, file, value, addition, needs, named } of BUNDLES) {
    const build = file ? scoped(readFromPackage(library, file)) : "";
    const script = build + (addition ? await compile(`libraries/served/${addition}`, "iife") : "");
    const names = named ? Object.keys(runInNewContext(`${build};${value}`, globals)) : [];
    if (value === "Chart") names.push("registerables");
    const imports = needs ? `import "${needs}";\n` : "";
    const ending = `${part ? `/${part}` : ""}.js`;
    yield [`${library}/global${ending}`, script];
    yield [`${library}/module${ending}`, imports + script + exportsOf(value, names)];
  }
}

/** A classic script in a function of its own, where it runs the same inside a module. */
function scoped(build: string): string {
  const code = build
    .replace(/^\/\/# sourceMappingURL=.*/m, "")
    // Mermaid reads its own top-level `var` from the global object.
    .replace("globalThis.__esbuild_esm_mermaid_nm", "__esbuild_esm_mermaid_nm");
  return `(function(){${code}\n}).call(self);\n`;
}

/** Exports go by aliases, since names such as `Map` and `Element` would shadow the browser's. */
function exportsOf(value: string | undefined, keys: string[]): string {
  const names = keys.filter((name) => name !== "default");
  const bindings = names.map((name, index) => `${name}:$${index}`);
  const aliases = names.map((name, index) => `$${index} as ${name}`);
  return `export default ${value};const{${bindings}}=${value ?? "{}"};export{${aliases}};\n`;
}
