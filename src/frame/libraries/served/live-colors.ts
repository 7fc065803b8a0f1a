import { needsCss, toRgba, vitrine } from "./frame.ts";

type Compute = () => unknown;
type Settings = Record<string, unknown>;

const bindings = new WeakMap<object, Map<string, { compute: Compute; value: unknown }>>();

/** Sets a property, and sets it again on each `refresh` until the widget overwrites it. */
export function bind(target: object, key: string, compute: Compute): void {
  const value = compute();
  Reflect.set(target, key, value);
  bindings.set(target, (bindings.get(target) ?? new Map()).set(key, { compute, value }));
}

/** Brings the colours anywhere in a tree of settings up to date with the theme. */
export function refresh(settings: object, seen = new Set<object>()): void {
  if (seen.has(settings)) return;
  seen.add(settings);
  for (const [key, value] of Object.entries(settings)) {
    const bound = bindings.get(settings)?.get(key);
    const compute = bound && bound.value === value ? bound.compute : themedBy(value);
    if (compute) bind(settings, key, compute);
    else if (key !== "data" && isSettings(value)) refresh(value, seen);
  }
}

/** How to get a value afresh, if it is a CSS colour or one taken from `vitrine.colors`. */
function themedBy(value: unknown): Compute | undefined {
  if (needsCss(value)) return () => toRgba(value);
  if (value === vitrine.colors.series) return () => vitrine.colors.series;
  if (typeof value !== "string" || !value.startsWith("rgb")) return undefined;
  const index = vitrine.colors.series.indexOf(value);
  if (index >= 0) return () => vitrine.colors.series[index];
  const [name] = Object.entries(vitrine.colors).find(([, color]) => color === value) ?? [];
  return name ? () => Reflect.get(vitrine.colors, name) : undefined;
}

function isSettings(value: unknown): value is Settings {
  if (typeof value !== "object" || value === null) return false;
  return Array.isArray(value) || [null, Object.prototype].includes(Object.getPrototypeOf(value));
}
