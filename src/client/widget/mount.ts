import type { FrameMessage, View } from "../../protocol/bridge.ts";
import { DOWNLOAD_FAILED } from "../../protocol/libraries.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { type Connection, connect } from "./connection.ts";
import { serve } from "./requests.ts";
import type { MountedWidget, RenderResult, WidgetOptions, WidgetStall } from "./types.ts";

const STALLS: Record<WidgetStall["reason"], string> = {
  frozen: "The widget stopped responding, probably in an endless loop.",
  navigation: "The widget kept reloading or trying to open another page.",
  flood: "The widget sent too many messages.",
  focus: "The widget kept taking the keyboard focus.",
  unavailable: "The widget could not be loaded.",
};

/**
 * Shows a widget in `container`, in a sandboxed frame that follows its content's height.
 *
 * @example
 * const widget = mountWidget(card, { url, title: "Sales", theme: { scheme: "light" }, host });
 * widget.write("<p>Hello");
 * const { errors } = await widget.finish();
 */
export function mountWidget(container: Element, options: WidgetOptions): MountedWidget {
  const { host } = options;
  const view: View = { theme: options.theme, fill: false };
  let { url, title, height = 0 } = options;
  // All that is needed to bring a fresh wrapper to where the last one was.
  let source: "stored" | "streaming" | "complete" | "abandoned" = "stored";
  let code = "";
  let finished = false;
  let staged: { code: string; force: boolean; done(result: RenderResult): void } | undefined;

  let connection: Connection | undefined;
  let destroyed = false;
  let renewals = 0;
  let good = false;
  /** A stored version keeps its remembered height until it has run, so the page does not move. */
  let heldHeight: number | undefined = options.height;
  let replacing: Promise<unknown> = Promise.resolve();
  let drawing: PromiseWithResolvers<string> | undefined;
  const first = Promise.withResolvers<RenderResult>();

  function open(): void {
    connection?.close();
    if (destroyed) return;
    connection = connect(container, url, { onReady, onMessage, onFailure });
    layOut();
  }

  function onReady(): void {
    renewals = 0;
    connection?.send({ type: "start", view, stored: source === "stored" });
    if (code) connection?.send({ type: "write", code });
    if (finished && source !== "abandoned") connection?.send({ type: "finish" });
    sendStaged();
  }

  function sendStaged(): void {
    if (staged) connection?.send({ type: "replace", code: staged.code, force: staged.force });
  }

  async function onMessage(message: FrameMessage): Promise<void> {
    const asker = connection;
    if (message.type === "stalled") stall(message.reason);
    else if (message.type === "pictures") drawing?.resolve(message.json);
    // A module's failure may come with the first report, or just after it.
    else if ("errors" in message && message.errors.includes(DOWNLOAD_FAILED)) stall("unavailable");
    else if (message.type === "rendered") settle(message.errors, message.staged);
    else if (message.type === "height") {
      height = Math.min(message.height, LIMITS.widgetMaxHeight);
      if (source !== "stored") heldHeight = undefined;
      resize();
    } else {
      const reply = await serve(message, host, url);
      if (reply) asker?.send(reply);
    }
  }

  function settle(errors: string[], isStaged: boolean): void {
    const result = { errors, height };
    const trial = isStaged ? staged : undefined;
    if (trial) staged = undefined;
    if (!trial || trial.force || errors.length === 0) {
      if (trial) [source, code, finished] = ["complete", trial.code, true];
      good = errors.length === 0;
    }
    if (heldHeight !== undefined && !destroyed) {
      heldHeight = undefined;
      resize();
    }
    first.resolve(result);
    trial?.done(result);
  }

  async function onFailure(reason: WidgetStall["reason"]): Promise<void> {
    if (reason !== "unavailable" || renewals++ >= LIMITS.frameRemounts) return stall(reason);
    const failed = connection;
    const renewed = await host.renewUrl().catch(() => undefined);
    if (connection !== failed) return;
    if (!renewed) return stall(reason);
    url = renewed;
    open();
  }

  function stall(reason: WidgetStall["reason"]): void {
    const message = STALLS[reason];
    // A version that fails its trial takes the frame with it, so the good one is put back.
    const wasTrial = staged && !staged.force;
    connection?.close();
    connection = undefined;
    // That the frame did not load is no fault of the code, so the model has nothing to repair.
    settle(reason === "unavailable" ? [] : [message], staged !== undefined);
    if (wasTrial && reason !== "unavailable") open();
    else host.onStall?.({ reason, message });
  }

  function resize(): void {
    layOut();
    if (heldHeight === undefined) host.onHeight?.(height);
  }

  function layOut(): void {
    if (!connection) return;
    connection.iframe.title = title;
    // Unless this matches the scheme of the page inside, the frame is opaque.
    connection.iframe.style.colorScheme = view.theme.scheme;
    connection.iframe.style.height = view.fill ? "100%" : `${heldHeight ?? height}px`;
  }

  function setView(change: Partial<View>): void {
    Object.assign(view, change);
    layOut();
    connection?.send({ type: "view", view });
  }

  function restart(): void {
    renewals = 0;
    open();
  }

  function stage(next: string, force: boolean): Promise<RenderResult> {
    return new Promise((done) => {
      if (destroyed) return done({ errors: [], height });
      staged = { code: next, force: force || !good, done };
      if (connection) return sendStaged();
      // What stalled must not run again on the way to its repair.
      [source, code] = ["abandoned", ""];
      restart();
    });
  }

  open();
  return {
    rendered: first.promise,
    write(delta) {
      if (source !== "stored" && source !== "streaming") return;
      source = "streaming";
      code += delta;
      connection?.send({ type: "write", code: delta });
    },
    finish() {
      if (source === "streaming") source = "complete";
      finished = true;
      if (source !== "abandoned") connection?.send({ type: "finish" });
      return first.promise;
    },
    abandon() {
      if (source !== "streaming") return;
      source = "abandoned";
      first.resolve({ errors: [], height });
    },
    replace(next, { force = false } = {}) {
      const result = replacing.then(() => stage(next, force));
      replacing = result;
      return result;
    },
    restart,
    announce: (change) => connection?.send({ type: "changed", change }),
    pictures() {
      drawing = Promise.withResolvers();
      connection?.send({ type: "pictures" });
      setTimeout(drawing.resolve, LIMITS.frameSilenceMs, "");
      return drawing.promise;
    },
    setTitle(next) {
      title = next;
      layOut();
    },
    setTheme: (theme) => setView({ theme }),
    setFill: (fill) => setView({ fill }),
    destroy() {
      destroyed = true;
      connection?.close();
      connection = undefined;
      settle([], true);
    },
  };
}
