import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { libraryErrors } from "../../src/frame/libraries/explain.ts";
import { mergedImportMap } from "../../src/frame/libraries/import-map.ts";
import { isWebFont, LIBRARIES, resolveLibrary } from "../../src/protocol/libraries.ts";
import { mentionsIn } from "../../src/protocol/mentions.ts";
import { SEEDED } from "../support/property.ts";

const CDNJS = "https://cdnjs.cloudflare.com/ajax/libs";
const JSDELIVR = "https://cdn.jsdelivr.net/npm";

describe("resolving a library", () => {
  test.each([
    [`${CDNJS}/Chart.js/4.4.1/chart.umd.js`, "chart.js/global.js"],
    [`${CDNJS}/three.js/r128/three.min.js`, "three/global.js"],
    [`${CDNJS}/three.js/r128/controls/OrbitControls.js`, "three/global/controls/OrbitControls.js"],
    [`${CDNJS}/KaTeX/0.16.9/contrib/auto-render.min.js`, "katex/global/auto-render.js"],
    [`${CDNJS}/KaTeX/0.16.9/katex.min.css`, "katex/styles.css"],
    [`${CDNJS}/tone/14.8.49/Tone.js`, "tone/global.js"],
    [
      `${JSDELIVR}/three@0.128.0/examples/js/shaders/CopyShader.min.js`,
      "three/global/shaders/CopyShader.js",
    ],
    ["https://cdn.jsdelivr.net/gh/mrdoob/three.js@r128/build/three.js", "three/global.js"],
    ["https://threejs.org/build/three.js", "three/global.js"],
    ["https://d3js.org/d3.v7.min.js", "d3/global.js"],
    ["https://unpkg.com/lucide@latest", "lucide/global.js"],
  ])("a script or link with %s gets %s", (url, file) => {
    expect(resolveLibrary(url, "global")).toBe(file);
  });

  test.each([
    ["three", "three/module.js"],
    ["three/addons/controls/OrbitControls.js", "three/module/controls/OrbitControls.js"],
    ["three/addons/libs/lil-gui.module.min.js", "three/module/libs/lil-gui.module.min.js"],
    [
      "https://esm.sh/three@0.160/examples/jsm/controls/OrbitControls?deps=three@0.160",
      "three/module/controls/OrbitControls.js",
    ],
    [`${JSDELIVR}/three@0.160.0/examples/jsm/math/Lut.js/+esm`, "three/module/math/Lut.js"],
    ["https://esm.sh/v135/*d3@7.8.5/es2022/d3.mjs", "d3/module.js"],
    ["https://esm.sh/mermaid@11/dist/mermaid.esm.min.mjs", "mermaid/module.js"],
    ["chart.js/auto", "chart.js/module.js"],
    ["chart.js/helpers", "chart.js/module/helpers.js"],
    ["d3-scale", "d3/module.js"],
  ])("an import of %s gets %s", (specifier, file) => {
    expect(resolveLibrary(specifier, "module")).toBe(file);
  });

  test.each([
    `${JSDELIVR}/d3-sankey@0.12`,
    `${JSDELIVR}/three-globe`,
    `${JSDELIVR}/three@0.160.0/examples/fonts/helvetiker_regular.typeface.json`,
    `${JSDELIVR}/chart.js@2/dist/Chart.css`,
    "https://unpkg.com.example.org/d3",
    "https://example.org/d3.js",
    "three/webgpu",
    "./d3.js",
    "",
  ])("%j is not ours", (specifier) => {
    expect(resolveLibrary(specifier, "module")).toBeUndefined();
  });

  test("host, scheme, version, build and query make no difference", () => {
    const urls = fc.record({
      scheme: fc.constantFrom("https://", "http://", "//"),
      host: fc.constantFrom("cdn.jsdelivr.net/npm", "unpkg.com", "esm.sh", "esm.sh/v135"),
      library: fc.constantFrom(...LIBRARIES),
      version: fc.stringMatching(/^(@(latest|[\^~]?\d{1,2}(\.\d{1,3}){0,2}))?$/),
      path: fc.stringMatching(/^(\/(dist|build)\/index(\.umd|\.esm)?(\.min)?\.m?js)?(\/\+esm)?$/),
      query: fc.constantFrom("", "?module", "?bundle&target=es2022", "#top", "?v=a.css"),
      form: fc.constantFrom("global", "module"),
    });
    fc.assert(
      fc.property(urls, ({ scheme, host, library, version, path, query, form }) => {
        const url = `${scheme}${host}/${library}${version}${path}${query}`;
        expect(resolveLibrary(url, form)).toBe(`${library}/${form}.js`);
      }),
      SEEDED,
    );
  });

  test("no path leads out of its library's folder", () => {
    const segment = fc.oneof(
      fc.constantFrom("..", ".", "", "%2e%2e", "addons", "a.js"),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.array(segment), (segments) => {
        const file = resolveLibrary(`three/addons/${segments.join("/")}`, "module");
        expect(new URL(file ?? "three/", "https://a.test/").pathname).toMatch(/^\/three\//);
      }),
      SEEDED,
    );
  });
});

test.each([
  [`<script src="${JSDELIVR}/d3@7"></script>`, `${JSDELIVR}/d3@7`, "global"],
  [`<script src=${JSDELIVR}/d3@7></script>`, `${JSDELIVR}/d3@7`, "global"],
  [`<script type="module" src="${JSDELIVR}/d3"></script>`, `${JSDELIVR}/d3`, "module"],
  [`<script src="${JSDELIVR}/d3" type="module"></script>`, `${JSDELIVR}/d3`, "module"],
  [`import{Scene}from'three'`, "three", "module"],
  ["await import(\n  `//unpkg.com/d3`)", "//unpkg.com/d3", "module"],
  [`@import url(${JSDELIVR}/katex/a.css);`, `${JSDELIVR}/katex/a.css`, "global"],
])("%j mentions its library", (code, specifier, form) => {
  expect(mentionsIn(code)).toEqual([{ specifier, form }]);
});

test("half a URL is no mention yet", () => {
  expect(mentionsIn(`<script src="${JSDELIVR}/d3`)).toEqual([]);
});

test.each([
  ["https://fonts.googleapis.com/css2?family=Inter:wght@400;600", true],
  [`${JSDELIVR}/@fontsource/inter/index.css`, true],
  ["https://example.org/a.woff2", true],
  ["https://fonts.googleapis.com/icon?family=Material+Icons", false],
  [`${CDNJS}/font-awesome/6.5.0/css/all.min.css`, false],
  [`${JSDELIVR}/three/examples/js/loaders/FontLoader.js`, false],
])("whether a widget can do without %s is %s", (url, expected) => {
  expect(isWebFont(url)).toBe(expected);
});

describe("the merged import map", () => {
  const merge = (imports, specifiers = [], cdn = false) =>
    mergedImportMap({
      origin: "https://w.test",
      cdn,
      own: { imports },
      specifiers,
      held: new Map([["three/module.js", "blob:three"]]),
    }).imports;

  test("leads the widget's own names for a library to one copy", () => {
    const imports = merge(
      { T: "https://esm.sh/three@0.150", "x/": `${JSDELIVR}/three/examples/jsm/` },
      ["x/math/Lut.js"],
    );
    expect(imports).toMatchObject({
      T: "blob:three",
      three: "blob:three",
      "x/math/Lut.js": "https://w.test/libraries/three/module/math/Lut.js",
    });
  });

  test("serves a library by its name when the widget's map sends it somewhere unknown", () => {
    expect(merge({ three: "./vendor/three.js" }).three).toBe("blob:three");
  });

  test("keeps the widget's entries for what we do not serve", () => {
    expect(merge({ lodash: "https://esm.sh/lodash" }).lodash).toBe("https://esm.sh/lodash");
  });

  test("takes over a whole CDN only while the CDNs are off", () => {
    expect(merge({})).toHaveProperty(["https://esm.sh/"]);
    expect(merge({}, [], true)).not.toHaveProperty(["https://esm.sh/"]);
  });
});

test("a missing library explains the errors that follow from it, and no others", () => {
  const { explainLoad, explainError } = libraryErrors();
  expect(explainError("L is not defined")).toBe("L is not defined");
  const missing = explainLoad("https://unpkg.com/leaflet");
  expect(missing).toMatch(/leaflet is not available.*chart\.js.*mermaid/);
  expect(explainError("L is not defined")).toBe(missing);
  expect(explainError("x is not a function")).toBe("x is not a function");
});
