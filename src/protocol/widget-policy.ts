import { CDN_ORIGINS, LIBRARY_PATH } from "./libraries.ts";

/** What a widget's CSP must allow for scripts, styles and fonts, so that its libraries load. */
export function librarySources(origin: string | undefined, cdn: boolean): string {
  const served = origin ? [origin + LIBRARY_PATH] : [];
  return [...served, "blob:", "data:", ...(cdn ? CDN_ORIGINS : [])].join(" ");
}

/** The CSP of any page that holds the wrapper. The widget's own frame inherits it. */
export function widgetPolicy(libraries: string): string {
  return [
    "default-src 'none'",
    `script-src 'unsafe-inline' 'unsafe-eval' ${libraries}`,
    `style-src 'unsafe-inline' ${libraries}`,
    `font-src ${libraries}`,
    "img-src data: blob:",
    "media-src data: blob:",
    "connect-src data: blob:",
    "worker-src blob:",
    // In the wrapper, this is what keeps the widget's frame from navigating.
    "frame-src 'none'",
    "form-action 'none'",
    "base-uri about:",
  ].join("; ");
}

/** The element from which a wrapper reads what it was served with. */
export function widgetData(data: object): string {
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return `<script type="application/json" id="widget">${json}</script>`;
}

/** A page that holds the wrapper, and that no response's headers will protect. */
export function selfContainedPage(page: string, libraries: string, data: object): string {
  const policy = `<meta http-equiv="Content-Security-Policy" content="${widgetPolicy(libraries)}">`;
  return page.replace("<title>", (title) => policy + title) + widgetData(data);
}
