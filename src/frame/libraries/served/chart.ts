import type { Chart as ChartClass, ChartDataset } from "chart.js";
import type * as helpers from "chart.js/helpers";
import { fontFamily, vitrine } from "./frame.ts";
import { bind, refresh } from "./live-colors.ts";

const { Chart } = globalThis as unknown as {
  Chart: typeof ChartClass & { helpers: typeof helpers };
};
const { defaults } = Chart;
const { tooltip, legend } = defaults.plugins;

const SLICED = ["pie", "doughnut", "polarArea"];
const OUTLINED = ["line", "radar"];

const series = (index: number): string | undefined =>
  vitrine.colors.series[index % vitrine.colors.series.length];

/** Gives a dataset the colours that the widget left out. */
function colorDataset(dataset: ChartDataset, index: number, type: string): void {
  const fillIn = (key: "backgroundColor" | "borderColor", compute: () => unknown): void => {
    if (dataset[key] === undefined) bind(dataset, key, compute);
  };
  if (SLICED.includes(type)) {
    fillIn("backgroundColor", () => Array.from(dataset.data ?? [], (_, slice) => series(slice)));
    fillIn("borderColor", () => vitrine.colors.bg);
    return;
  }
  const { backgroundColor, borderColor } = dataset;
  const given = borderColor ? "borderColor" : backgroundColor && "backgroundColor";
  const hue = (): unknown => (given ? dataset[given] : series(index));
  const tint = (): unknown => {
    const color = hue();
    return typeof color === "string" ? Chart.helpers.color(color).alpha(0.2).rgbString() : color;
  };
  fillIn("borderColor", hue);
  fillIn("backgroundColor", OUTLINED.includes(type) ? tint : hue);
}

bind(defaults, "color", () => vitrine.colors.muted);
bind(defaults, "borderColor", () => vitrine.colors.border);
bind(tooltip, "backgroundColor", () => vitrine.colors.text);
for (const key of ["titleColor", "bodyColor", "footerColor"]) {
  bind(tooltip, key, () => vitrine.colors.bg);
}
defaults.font.family = fontFamily();
defaults.elements.bar.borderRadius = 3;
Object.assign(legend.labels, { boxWidth: 12, boxHeight: 12 });
defaults.set("scale.ticks", { backdropColor: "transparent" });
defaults.set("plugins.colors", { enabled: false });
if (matchMedia("(prefers-reduced-motion: reduce)").matches)
  defaults.set("animation", { duration: 0 });

Chart.register({
  id: "vitrine-theme",
  beforeUpdate({ config }) {
    const { options = {}, data } = config;
    refresh([options, data.datasets, defaults.plugins.tooltip]);
    refresh(defaults, new Set(Object.values(defaults)));
    const shared = [
      options,
      ...Object.values(options.elements ?? {}),
      ...Object.values(options.datasets ?? {}),
    ];
    if (shared.some((scope) => scope?.backgroundColor || scope?.borderColor)) return;
    data.datasets.forEach((dataset, index) => {
      colorDataset(dataset, index, dataset.type ?? Reflect.get(config, "type"));
    });
  },
});

// The module's way to register everything, which this build has done already.
Object.assign(Chart, { registerables: [] });

addEventListener("themechange", () => {
  // Not `update("none")`, which leaves the options that elements share as they were.
  for (const chart of Object.values(Chart.instances)) chart.update();
});
