import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/text.ts";
import type { Libraries } from "../libraries/index.ts";
import { mentionsOf, placeOf } from "./held-code.ts";
import type { Line } from "./line.ts";

/** A widget that fails on every frame has said all that it has to say by then. */
const MOST_ERRORS = 4 * LIMITS.errorsPerReport;
const MISSING_NAME = /([\w$]+) is not (?:defined|a function)|find variable: ([\w$]+)/;
/** The browser declined or cancelled something, such as sound before a click. No edit mends that. */
const DECLINED = /^(NotAllowed|Abort)Error|Permissions check|Fullscreen request/;
/** What an empty `src`, or a `#` that stands in for one, comes to. */
const NO_URL = /^(#|about)/;

export interface Errors {
  add(message: string | undefined): void;
  readonly any: boolean;
  /** Sends the first report. Later errors are sent as they come. */
  report(): void;
}

/** Collects what goes wrong in the widget, each thing once. */
export function watchErrors(line: Line, libraries: Libraries): Errors {
  const seen = new Set<string>();
  let reported = false;
  let scriptLoad: Event | undefined;

  function add(message: string | undefined): void {
    if (!message || seen.size >= MOST_ERRORS) return;
    const error = clip(message, LIMITS.errorChars);
    if (reported && !seen.has(error)) line.send({ type: "errors", errors: [error] });
    seen.add(error);
  }

  function addThrown(message: string, place: string): void {
    const explained = libraries.explainError(message);
    add(explained === message ? message + place : explained);
  }

  function addFailedLoad(url: string, isLibrary: boolean): void {
    if (NO_URL.test(url)) return;
    const name = clip(url, 150);
    add(
      isLibrary
        ? libraries.explainLoad(url)
        : `Could not load ${name}. A widget has no network: put its data and images inline.`,
    );
  }

  /**
   * `<script src onload="init()">` before `init` exists. Most often a later script makes the call
   * itself. Where it only defines the function, the handler gets a second chance.
   */
  function forgiveEarlyOnload(message: string): boolean {
    const script = scriptLoad?.currentTarget && scriptLoad.target;
    if (!(script instanceof HTMLScriptElement)) return false;
    const name = MISSING_NAME.exec(message)?.slice(1).join("");
    const mentions = name && script.getAttribute("onload")?.includes(name) ? mentionsOf(name) : 0;
    if (mentions === 1) {
      addEventListener("DOMContentLoaded", (event) => script.onload?.(event));
    }
    return mentions > 0;
  }

  function onError(event: Event): void {
    if (event instanceof ErrorEvent) {
      if (forgiveEarlyOnload(event.message)) event.preventDefault();
      // Browsers send this notice as an error, though nothing has failed.
      else if (!event.message.startsWith("ResizeObserver loop")) {
        const message = event.message.replace(/^Uncaught |Failed to execute 'write'.*?: /g, "");
        addThrown(message, placeOf(event.error, event));
      }
    } else if (event.isTrusted && event.target instanceof Element) {
      const url = event.target.getAttribute("src") ?? event.target.getAttribute("href");
      if (url) addFailedLoad(url, event.target.matches("script, link"));
    }
  }

  // A load event never reaches the window.
  document.addEventListener("load", (event) => (scriptLoad = event), true);
  addEventListener("error", onError, true);
  addEventListener("unhandledrejection", ({ reason }) => {
    const isError = reason instanceof Error;
    const message = isError ? `${reason}` : describe(reason);
    if (!DECLINED.test(message)) addThrown(`Unhandled rejection: ${message}`, placeOf(reason));
  });
  addEventListener("securitypolicyviolation", ({ blockedURI, effectiveDirective }) => {
    if (/^(base-uri|form-action)/.test(effectiveDirective)) return;
    addFailedLoad(blockedURI, /^(script|style|font)-/.test(effectiveDirective));
  });

  return {
    add,
    get any() {
      return seen.size > 0;
    },
    report() {
      reported = true;
      line.send({ type: "ran", errors: [...seen].slice(0, LIMITS.errorsPerReport) });
    },
  };
}

function describe(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    return typeof value;
  }
}
