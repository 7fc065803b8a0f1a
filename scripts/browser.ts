import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { type Browser, chromium, type FrameLocator, type Page } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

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

/** The path of a Chrome or Chromium, which is installed first if there is none. */
export function ensureBrowser(): string {
  const found = findBrowser() ?? installBrowser();
  if (!found) throw new Error("Install Chrome or Chromium, or set CHROME_PATH to where it is.");
  return found;
}

function findBrowser(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [process.env.CHROME_PATH ?? "", ...onPath, ...PLACES, chromium.executablePath()].find(
    (path) => existsSync(path),
  );
}

function installBrowser(): string | undefined {
  console.log("No Chrome or Chromium was found. Installing Chromium.");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const run = (file: string, ...args: string[]) =>
    execFileSync(file, args, { stdio: "inherit", env });
  // Ubuntu, which also has apt, ships Chromium only as a snap.
  const debian = existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release");
  if (debian && process.getuid?.() === 0) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-qq", "--no-install-recommends", "chromium", "fonts-liberation");
  } else {
    const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core"));
    run(process.execPath, join(playwright, "cli.js"), "install", "--no-shell", "chromium");
  }
  return findBrowser();
}
