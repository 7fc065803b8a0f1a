import type * as Lucide from "lucide";

const { lucide } = globalThis as unknown as { lucide: typeof Lucide };

const LIKE_TEXT = { width: "1em", height: "1em", style: "vertical-align:-0.125em;flex:none" };

/** Draws the icons that the widget has not drawn itself with `createIcons()`, as large as text. */
function drawIcons(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-lucide]:not(svg)")) {
    const name = element.dataset.lucide?.replace(/(?:^|-)(\w)/g, (_, first) => first.toUpperCase());
    const icon = Reflect.get(lucide.icons, name ?? "");
    if (!Array.isArray(icon)) continue;
    const own = Array.from(element.attributes, ({ name, value }) => [name, value]);
    const hidden = element.ariaLabel ? { role: "img" } : { "aria-hidden": "true" };
    const svg = lucide.createElement(icon, { ...LIKE_TEXT, ...hidden, ...Object.fromEntries(own) });
    svg.classList.add("lucide");
    element.replaceWith(svg);
  }
}

function keepDrawing(): void {
  drawIcons();
  new MutationObserver(drawIcons).observe(document, { childList: true, subtree: true });
}

if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", keepDrawing);
else keepDrawing();
