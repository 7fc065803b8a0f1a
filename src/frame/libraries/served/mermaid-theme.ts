import type { MermaidConfig } from "mermaid";
import { rgbOf } from "../../srgb.ts";
import { fontFamily, needsCss, vitrine } from "./frame.ts";

/** The widget's configuration on the kit's theme. Colours that it chose itself are kept. */
export function themed(config: MermaidConfig): MermaidConfig {
  const chosen = Object.entries(config.themeVariables ?? {}).map(([name, value]) => [
    name,
    needsCss(value) ? rgbOf(value) : value,
  ]);
  return {
    fontFamily: fontFamily(),
    ...config,
    theme: "base",
    suppressErrorRendering: true,
    themeVariables: { ...kitVariables(), ...Object.fromEntries(chosen) },
  };
}

function kitVariables(): Record<string, unknown> {
  const { text, muted, border, bg, surface, accent, series } = vitrine.colors;
  const tint = (color: string, percent: number): string =>
    rgbOf(`color-mix(in srgb, ${color} ${percent}%, ${bg})`);
  const numbered = (prefix: string, first: number, color: (hue: string) => string) =>
    Object.fromEntries(
      Array.from({ length: 12 }, (_, index) => [
        prefix + (first + index),
        color(series[index % series.length] ?? accent),
      ]),
    );
  const axisParts = ["Label", "Title", "Tick", "Line"].flatMap((part) => [
    `xAxis${part}Color`,
    `yAxis${part}Color`,
  ]);
  return {
    darkMode: getComputedStyle(document.documentElement).colorScheme === "dark",
    fontSize: "14px",
    useGradient: false,
    dropShadow: "none",
    background: bg,
    textColor: text,
    titleColor: text,
    lineColor: muted,
    primaryColor: tint(accent, 12),
    primaryBorderColor: tint(accent, 55),
    primaryTextColor: text,
    secondaryColor: surface,
    secondaryBorderColor: border,
    secondaryTextColor: text,
    tertiaryColor: surface,
    tertiaryBorderColor: border,
    tertiaryTextColor: text,
    edgeLabelBackground: bg,
    noteBkgColor: surface,
    noteBorderColor: border,
    noteTextColor: text,
    rowOdd: bg,
    rowEven: surface,
    gridColor: border,
    altSectionBkgColor: bg,
    doneTaskBkgColor: surface,
    doneTaskBorderColor: border,
    pieStrokeColor: bg,
    pieOuterStrokeWidth: "0px",
    pieOpacity: "1",
    pieTitleTextSize: "16px",
    pieLegendTextSize: "14px",
    pieSectionTextSize: "14px",
    critBkgColor: tint("var(--color-danger)", 25),
    critBorderColor: rgbOf("var(--color-danger)"),
    activeTaskBkgColor: tint(accent, 35),
    xyChart: {
      ...Object.fromEntries(axisParts.map((part) => [part, muted])),
      titleColor: text,
      backgroundColor: "transparent",
      plotColorPalette: series.join(),
    },
    ...numbered("git", 0, (hue) => tint(hue, 55)),
    ...numbered("gitBranchLabel", 0, () => text),
    ...numbered("cScaleInv", 0, (hue) => hue),
    ...numbered("pie", 1, (hue) => tint(hue, 55)),
    ...numbered("cScale", 0, (hue) => tint(hue, 30)),
    ...numbered("cScaleLabel", 0, () => text),
  };
}
