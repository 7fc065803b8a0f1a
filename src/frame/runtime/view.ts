import type { View } from "../../protocol/bridge.ts";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let lastTheme: string | undefined;

export function applyView({ theme, fill }: View): void {
  const root = document.documentElement;
  root.toggleAttribute("data-fill", fill);
  // A scheme that differed from the host's would turn the frame opaque.
  root.style.setProperty("color-scheme", theme.scheme, "important");
  root.style.setProperty("--brand", theme.brand ?? null);
  for (const name in theme.variables) root.style.setProperty(name, theme.variables[name] ?? null);

  const previous = lastTheme;
  lastTheme = JSON.stringify(theme);
  if (!previous || previous === lastTheme) return;
  announce();
  // In Firefox the media query follows later, and with it the widget's own colours.
  if (prefersDark.matches !== (theme.scheme === "dark")) {
    prefersDark.addEventListener("change", announce, { once: true });
  }
}

function announce(): void {
  dispatchEvent(new Event("themechange"));
}
