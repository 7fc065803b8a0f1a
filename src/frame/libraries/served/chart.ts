import type { Chart as ChartClass, ChartDataset } from "chart.js";
import { steadyHeight } from "./chart-height.ts";
import { fontFamily, vitrine } from "./frame.ts";
import { live, recipeOf, resolveColors, switchColors } from "./live-colors.ts";

const { Chart } = globalThis as unknown as { Chart: typeof ChartClass };
const { defaults } = Chart;

const SLICED = ["pie", "doughnut", "polarArea"];
const OUTLINED = ["line", "radar"];

/** The lists of slice colours that are ours, which grow with their data. */
const sliceColors = new WeakSet<object>();

function series(index: number): string {
  const hues = vitrine.colors.series;
  return hues[index % hues.length] ?? vitrine.colors.accent;
}

function colorSlices(dataset: ChartDataset): void {
  dataset.borderColor ??= live(() => vitrine.colors.bg);
  const present = dataset.backgroundColor;
  if (present && !sliceColors.has(present as object)) return;
  const hues = vitrine.colors.series.map((_, index) => live(() => series(index)));
  const colors = Array.from(dataset.data ?? [], (_, slice) => hues[slice % hues.length]);
  sliceColors.add(colors);
  dataset.backgroundColor = colors;
}

/** Gives a dataset the colours that the widget left out, to match any that it gave. */
function colorSeries(dataset: ChartDataset, index: number, outlined: boolean): void {
  const given = dataset.borderColor ?? dataset.backgroundColor;
  if (given !== undefined && typeof given !== "string") return;
  const hue = given ? recipeOf(given) : () => series(index);
  dataset.borderColor ??= live(hue);
  dataset.backgroundColor ??= live(outlined ? () => `rgb(from ${hue()} r g b / 0.2)` : hue);
}

const onTooltip = live(() => vitrine.colors.bg);
defaults.color = live(() => vitrine.colors.muted);
defaults.borderColor = live(() => vitrine.colors.border);
defaults.font.family = fontFamily();
defaults.elements.bar.borderRadius = 3;
defaults.set("scales.radialLinear.ticks", { backdropColor: "transparent" });
defaults.set("plugins", {
  colors: { enabled: false },
  legend: { labels: { boxWidth: 12, boxHeight: 12 } },
  tooltip: {
    backgroundColor: live(() => vitrine.colors.text),
    titleColor: onTooltip,
    bodyColor: onTooltip,
    footerColor: onTooltip,
  },
});
if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
  defaults.set("animation", { duration: 0 });
}

Chart.register({
  id: "vitrine-theme",
  beforeInit: () => resolveColors(defaults),
  beforeUpdate({ config }) {
    const { options = {}, data } = config;
    resolveColors([options, data.datasets]);
    const shared = [
      options,
      ...Object.values(options.elements ?? {}),
      ...Object.values(options.datasets ?? {}),
    ];
    if (shared.some((scope) => scope?.backgroundColor || scope?.borderColor)) return;
    data.datasets.forEach((dataset, index) => {
      const type = dataset.type ?? Reflect.get(config, "type");
      if (SLICED.includes(type)) colorSlices(dataset);
      else colorSeries(dataset, index, OUTLINED.includes(type));
    });
  },
});

Chart.register(steadyHeight);

// The module's way to register everything, which this build has done already.
Object.assign(Chart, { registerables: [] });

addEventListener("themechange", () => {
  const charts = Object.values(Chart.instances);
  switchColors(defaults, ...charts.map(({ config }) => [config.options, config.data.datasets]));
  // Not `update("none")`, which leaves the options that elements share as they were.
  for (const chart of charts) chart.update();
});
