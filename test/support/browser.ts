export { openBrowser, widgetFrame } from "../../scripts/browser.ts";
