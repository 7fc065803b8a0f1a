import { computed, effect, signal } from "@preact/signals";
import type { WidgetTheme } from "../protocol/bridge.ts";
import { store } from "./services.ts";

export type ThemeChoice = WidgetTheme["scheme"] | "system";

const storedChoice = () => store.read<ThemeChoice>("theme") ?? "system";
const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);

export const themeChoice = signal(storedChoice());

export const theme = computed<WidgetTheme>(() => {
  const system = systemIsDark.value ? "dark" : "light";
  return { scheme: themeChoice.value === "system" ? system : themeChoice.value };
});

export function chooseTheme(choice: ThemeChoice): void {
  themeChoice.value = choice;
  store.write("theme", choice);
}

darkQuery.addEventListener("change", () => {
  systemIsDark.value = darkQuery.matches;
});

// Another tab chose.
addEventListener("storage", () => {
  themeChoice.value = storedChoice();
});

effect(() => {
  document.documentElement.style.colorScheme = theme.value.scheme;
});
