import { computed, effect, signal } from "@preact/signals";
import type { WidgetTheme } from "../protocol/bridge.ts";
import { route } from "./router.tsx";
import { device } from "./services.ts";
import { session } from "./session.ts";

export type ThemeChoice = WidgetTheme["scheme"] | "system";

const storedChoice = () => device.read<ThemeChoice>("theme") ?? "system";
const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);

export const themeChoice = signal(storedChoice());

const scheme = computed(() => {
  const system = systemIsDark.value ? "dark" : "light";
  return themeChoice.value === "system" ? system : themeChoice.value;
});

// A string, so that a session which is merely fetched again repaints no widget.
const brand = computed(() => {
  // The operator's pages are no tenant's, whoever else is signed in.
  if (route.value.path.startsWith("/operator")) return undefined;
  const colours = session.value?.tenant.brand;
  return colours?.[scheme.value] ?? colours?.light;
});

export const theme = computed<WidgetTheme>(() => ({ scheme: scheme.value, brand: brand.value }));

export function chooseTheme(choice: ThemeChoice): void {
  themeChoice.value = choice;
  device.write("theme", choice);
}

darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

// Another tab chose.
addEventListener("storage", () => {
  themeChoice.value = storedChoice();
});

effect(() => {
  const { style } = document.documentElement;
  style.colorScheme = theme.value.scheme;
  style.setProperty("--brand", theme.value.brand ?? null);
});
