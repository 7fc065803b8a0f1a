import { computed, effect, signal } from "@preact/signals";
import type { WidgetTheme } from "../protocol/bridge.ts";
import { device } from "./services.ts";
import { session } from "./session.ts";

export type ThemeChoice = WidgetTheme["scheme"] | "system";

const storedChoice = () => device.read<ThemeChoice>("theme") ?? "system";
const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);

// As strings, so that a session which is merely fetched again repaints no widget.
const lightBrand = computed(() => session.value?.tenant.brand?.light);
const darkBrand = computed(() => session.value?.tenant.brand?.dark);

export const themeChoice = signal(storedChoice());

export const theme = computed<WidgetTheme>(() => {
  const system = systemIsDark.value ? "dark" : "light";
  const scheme = themeChoice.value === "system" ? system : themeChoice.value;
  return { scheme, brand: (scheme === "dark" && darkBrand.value) || lightBrand.value };
});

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
