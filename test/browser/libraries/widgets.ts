export const CDNJS = "https://cdnjs.cloudflare.com/ajax/libs";
export const JSDELIVR = "https://cdn.jsdelivr.net/npm";

export const script = (src, attributes = "") => `<script src="${src}" ${attributes}></script>`;
export const inline = (code) => `<script>${code}</script>`;
export const module = (code) => `<script type="module">${code}</script>`;

/** While Mermaid lays a diagram out, a draft of it stands one level deeper. */
export const FINISHED_DIAGRAM = ".mermaid > svg";

const BARS = `{ type: "bar", data: { labels: ["a", "b"], datasets: [{ data: [1, 2] }] } }`;
const SCENE = `const renderer = new THREE.WebGLRenderer(), camera = new THREE.PerspectiveCamera();`;
const KATEX_FONT = `(await document.fonts.load("1em KaTeX_Main")).length`;

/** Library forms that models write: what each is, its code, and what it puts into `out`. */
export const LIBRARY_WIDGETS = [
  [
    "Chart.js from cdnjs with another version's hash, and its plugins",
    `<canvas id="c"></canvas>
    ${script(`${CDNJS}/Chart.js/4.4.1/chart.umd.js`, 'integrity="sha384-AAAA" crossorigin="anonymous"')}
    ${script(`${JSDELIVR}/chartjs-plugin-datalabels@2`)}
    ${script(`${JSDELIVR}/chartjs-plugin-annotation@3.0.1/dist/chartjs-plugin-annotation.min.js`)}
    ${script(`${JSDELIVR}/chartjs-adapter-date-fns/dist/chartjs-adapter-date-fns.bundle.min.js`)}
    ${inline(`Chart.register(ChartDataLabels);
      const chart = new Chart(c, { type: "line", options: { scales: { x: { type: "time" } } },
        data: { datasets: [{ data: [{ x: "2026-01-01", y: 1 }, { x: "2026-02-01", y: 2 }] }] } });
      out.value = [chart.scales.x.type, Chart.registry.getPlugin("annotation").id];`)}`,
    "time,annotation",
  ],
  [
    "Chart.js as a module, with its helpers and a plugin",
    `<canvas id="c"></canvas>${module(`
      import Auto from "chart.js/auto";
      import { Chart, registerables } from "${JSDELIVR}/chart.js@4.4.0/+esm";
      import { color } from "chart.js/helpers";
      import labels from "https://esm.sh/chartjs-plugin-datalabels";
      Chart.register(...registerables, labels);
      out.value = [Auto === Chart, new Chart(c, ${BARS}).getDatasetMeta(0).data.length, color("red").hexString()];`)}`,
    "true,2,#F00",
  ],
  [
    "D3 from a protocol-relative URL, parsing CSV",
    `<link rel="preload" as="script" href="//unpkg.com/d3@7.8.5">` +
      script("//unpkg.com/d3@7.8.5/dist/d3.min.js?v=1") +
      inline(`d3.select("#out").text(d3.csvParse("a\\n7")[0].a)`),
    "7",
  ],
  [
    "D3 as a module, in whole and in part",
    module(`import * as d3 from "${JSDELIVR}/d3@7/+esm";
      import { scaleLinear } from "https://esm.sh/d3-scale@4";
      out.value = [d3.sum([1, 2]), scaleLinear === d3.scaleLinear];`),
    "3,true",
  ],
  [
    "three.js r128 with its controls",
    script(`${CDNJS}/three.js/r128/three.min.js`) +
      script(`${JSDELIVR}/three@0.128.0/examples/js/controls/OrbitControls.js`) +
      inline(`${SCENE} renderer.render(new THREE.Scene(), camera);
        out.value = [THREE.REVISION, new THREE.OrbitControls(camera, renderer.domElement).enabled];`),
    "128,true",
  ],
  [
    "three.js by bare imports, with add-ons that import each other",
    module(`import * as THREE from "three";
      import { EffectComposer } from "three/addons/postprocessing/EffectComposer.js";
      import { Pass } from "three/examples/jsm/postprocessing/Pass.js";
      ${SCENE} const composer = new EffectComposer(renderer);
      out.value = [composer.copyPass instanceof Pass, composer.readBuffer instanceof THREE.RenderTarget];`),
    "true,true",
  ],
  [
    "three.js through the widget's own import map and from esm.sh, as one copy",
    `<script type="importmap">{ "imports": {
      "gl": "https://unpkg.com/three@0.160.0/build/three.module.js",
      "extras/": "https://unpkg.com/three@0.160.0/examples/jsm/",
      "mine": "data:text/javascript,export default 7" } }</script>
    ${module(`import { Scene, EventDispatcher } from "gl";
      import * as other from "https://esm.sh/three@0.150.1?bundle";
      import { OrbitControls } from "extras/controls/OrbitControls.js";
      import mine from "mine";
      out.value = [Scene === other.Scene, OrbitControls.prototype instanceof EventDispatcher, mine];`)}`,
    "true,true,7",
  ],
  [
    "imports whose URLs are put together at run time",
    module(`import { Scene } from "three";
      const from = (path) => import(["https:/", "unpkg.com", path].join("/"));
      const [three, katex, { Lut }] = await Promise.all([from("three@0.170"), from("katex?module"), import("three/addons/" + "math/Lut.js")]);
      out.value = [three.Scene === Scene, typeof katex.default.render, typeof Lut];`),
    "true,function,function",
  ],
  [
    "a script element that the widget makes",
    inline(`const add = (set) => new Promise((onload) => {
        const element = Object.assign(document.createElement("script"), { onload });
        set(element);
        document.head.append(element);
      });
      Promise.all([
        add((s) => { s.src = "${CDNJS}/d3/7.8.5/d3.min.js"; s.integrity = "sha384-AAAA"; }),
        add((s) => { s.integrity = "sha384-AAAA"; s.setAttribute("src", "https://unpkg.com/" + "katex"); }),
      ]).then(() => { out.value = [typeof d3.select, typeof katex.render]; });`),
    "function,function",
  ],
  [
    "Mermaid as a script, drawing by itself",
    `<pre class="mermaid">graph LR\n a[One] --> b[Two]</pre>${script(`${JSDELIVR}/mermaid@10/dist/mermaid.min.js`)}
    ${inline(`setInterval(() => { out.value = document.querySelectorAll("svg .node").length; }, 50)`)}`,
    "2",
  ],
  [
    "Mermaid as a module",
    module(`import mermaid from "https://esm.sh/mermaid@11/dist/mermaid.esm.min.mjs";
      mermaid.initialize({ startOnLoad: false, themeVariables: { lineColor: "var(--color-text-secondary)" } });
      out.value = (await mermaid.render("d", "erDiagram\\n A ||--o{ B : has")).diagramType;`),
    "er",
  ],
  [
    "KaTeX with its link, fonts and auto-render",
    `<link rel="stylesheet" href="${JSDELIVR}/katex@0.16.9/dist/katex.min.css" integrity="sha384-AAAA" crossorigin>
    <p id="p">$$x^2$$</p>
    ${script(`${JSDELIVR}/katex@0.16.9/dist/katex.min.js`, "defer")}
    ${script(`${JSDELIVR}/katex@0.16.9/dist/contrib/auto-render.min.js`, 'defer onload="renderMathInElement(p)"')}
    ${module(`out.value = [getComputedStyle(p.querySelector(".katex")).fontFamily.split(",")[0], ${KATEX_FONT}];`)}`,
    "KaTeX_Main,1",
  ],
  [
    "KaTeX's styles by a CSS import",
    `<style>@import url("${CDNJS}/KaTeX/0.16.9/katex.min.css");</style>${module(`out.value = ${KATEX_FONT};`)}`,
    "1",
  ],
  [
    "Tone as a script, with its clock and a worklet",
    script(`${CDNJS}/tone/14.8.49/Tone.js`) +
      inline(`Tone.Offline(async () => {
        const crusher = new Tone.BitCrusher(4).toDestination();
        await Tone.getContext().workletsAreReady();
        new Tone.Synth().connect(crusher).triggerAttackRelease("A4", 0.1, 0);
      }, 0.1).then((sound) => { out.value = sound.getChannelData(0).some((sample) => sample !== 0); });`),
    "true",
  ],
  [
    "Tone as a module",
    module(`import * as Tone from "tone"; out.value = Tone.Frequency("A4").toFrequency();`),
    "440",
  ],
  [
    "Lucide's icons with no call, also later ones and beside an unknown one",
    `<i data-lucide="arrow-up"></i><i data-lucide="no-such-icon"></i>${script("https://unpkg.com/lucide@latest")}
    ${inline(`setTimeout(() => out.insertAdjacentHTML("afterend", '<i data-lucide="grid-2x2"></i>'), 50);
      setInterval(() => { out.value = document.querySelectorAll("svg.lucide").length; }, 50);`)}`,
    "2",
  ],
  [
    "Lucide as a module",
    `<i data-lucide="sun"></i>${module(`import { createIcons, Sun } from "lucide";
      createIcons({ icons: { Sun } }); out.value = document.querySelectorAll("svg.lucide-sun").length;`)}`,
    "1",
  ],
  [
    "web fonts, which are left out",
    `<link rel="preconnect" href="https://fonts.gstatic.com" crossorigin>
    <link href="https://fonts.googleapis.com/css2?family=Inter:wght@400;600&display=swap" rel="stylesheet">
    <style>@import url('https://fonts.googleapis.com/css2?family=Lora');
    @font-face { font-family: Own; src: url(https://example.org/own.woff2); } #out { font-family: Own, Lora; }</style>
    ${inline(`out.value = "readable"`)}`,
    "readable",
  ],
];
