import {
  type Browser,
  chromium,
  type FrameLocator,
  type Locator,
  type Page,
} from "playwright-core";
import { ensureBrowser } from "./ensure-browser.ts";

const DISABLED_FEATURES = [
  // Each new window would load its address bar's pop-ups, which costs more than most pages do.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  // Chromium heeds only the last such list, so this one repeats what Playwright needs of its own.
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "PaintHolding",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
];

/** A headless Chrome or Chromium that can reach nothing but this machine. */
export function openBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: ensureBrowser(),
    args: [
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE *.localhost, EXCLUDE 127.0.0.1",
      "--no-proxy-server",
      `--disable-features=${DISABLED_FEATURES}`,
    ],
  });
}

/** The inner frame of the page's nth widget, which holds what the model wrote. */
export function widgetFrame(page: Page, index = 0): FrameLocator {
  return page.locator("iframe").nth(index).contentFrame().locator("iframe").last().contentFrame();
}

/** Types the first message of a conversation into the app. Gives its turn, as it is once ended. */
export async function askInApp(page: Page, url: string, text: string): Promise<Locator> {
  await page.goto(url);
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
  return page.locator(".turn:not([data-status=running])");
}
