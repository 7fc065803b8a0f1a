import { computed, effect, signal } from "@preact/signals";
import type { WidgetTheme } from "../protocol/bridge.ts";
import { route } from "./router.tsx";
import { device } from "./services.ts";
import { session } from "./session.ts";

export type ThemeChoice = WidgetTheme["scheme"] | "system";

const storedChoice = () => device.read<ThemeChoice>("theme") ?? "system";
const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);

// The operator's pages are no tenant's, whoever else is signed in.
const brand = computed(() =>
  route.value.path.startsWith("/operator") ? undefined : session.value?.tenant.brand,
);

// As strings, so that a session which is merely fetched again repaints no widget.
const lightBrand = computed(() => brand.value?.light);
const darkBrand = computed(() => brand.value?.dark);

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
