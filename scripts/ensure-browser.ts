import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"];
const PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The path of a Chrome or Chromium, which is installed first if there is none. */
export function ensureBrowser(): string {
  const found = process.env.CHROME_PATH || (findBrowser() ?? installBrowser());
  if (found && existsSync(found)) return found;
  const reason = found ? `There is no browser at ${found}.` : "Chromium could not be installed.";
  throw new Error(`${reason} Install Chrome or Chromium, or set CHROME_PATH to where it is.`);
}

function findBrowser(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return [...onPath, ...PLACES, chromium.executablePath()].find((path) => existsSync(path));
}

function installBrowser(): string | undefined {
  console.log("No Chrome or Chromium was found. Installing Chromium.");
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const run = (file: string, ...args: string[]) => spawnSync(file, args, { stdio: "inherit", env });
  const canUseApt = existsSync("/etc/debian_version") && process.getuid?.() === 0;
  // Ubuntu, which also has apt, ships Chromium only as a snap.
  if (canUseApt && !existsSync("/etc/lsb-release")) {
    run("apt-get", "update", "-qq");
    run("apt-get", "install", "-qq", "--no-install-recommends", "chromium", "fonts-liberation");
  } else {
    const playwright = dirname(createRequire(import.meta.url).resolve("playwright-core"));
    // A bare container lacks the system libraries that the download needs.
    const flags = canUseApt ? ["--no-shell", "--with-deps"] : ["--no-shell"];
    run(process.execPath, join(playwright, "cli.js"), "install", ...flags, "chromium");
  }
  return findBrowser();
}
