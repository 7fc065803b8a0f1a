import kitStyles from "../../kit/widget.css";
import type { WrapperMessage } from "../../protocol/bridge.ts";
import { installKit } from "../elements/index.ts";
import { installLibraries } from "../libraries/index.ts";
import { installAgentCalls } from "./agent.ts";
import { watchChanges } from "./changes.ts";
import { installClipboard } from "./clipboard.ts";
import { watchErrors } from "./errors.ts";
import { sendFirstReport } from "./first-report.ts";
import { confineFocus } from "./focus.ts";
import frameStyles from "./frame.css";
import { watchHeight } from "./height.ts";
import { releaseCode } from "./held-code.ts";
import { InertMarkup } from "./inert-markup.ts";
import { Line } from "./line.ts";
import { liveCalls } from "./live.ts";
import { holdMotion } from "./motion.ts";
import { installNavigation } from "./navigation.ts";
import { pacedWriter } from "./paced-writer.ts";
import { announce, installStorage } from "./storage.ts";
import { applyView } from "./view.ts";
import { pinViewport, stretchCollapsedLayout, VIEWPORT_HEIGHT } from "./viewport.ts";
import { installWebStorage } from "./web-storage.ts";

type Message<Type> = Extract<WrapperMessage, { type: Type }>;

// Without the base, `href="#x"` would mean the wrapper's URL, and navigate.
const HEAD = `<!doctype html><base href="about:srcdoc"><style>${kitStyles}${frameStyles}html{--one-vh:${VIEWPORT_HEIGHT / 100}px}</style><body>`;

/**
 * Opens this frame's document for a widget. The browser's own parser does the streaming, so each
 * node is made once, and scripts later run in order with their usual events.
 */
export function openWidget(port: MessagePort, { view, origin, cdn, streamed }: Message<"open">) {
  // Taken now, since a widget's global or an element's name could hide them.
  const write = document.write.bind(document);
  const close = document.close.bind(document);
  // This drops every listener, so it comes before all else.
  document.open();
  write(HEAD);

  const line = new Line(port);
  const vitrine: { pending?: unknown[] } = {};
  // Models that know they are in a frame write `parent.sendPrompt()`.
  Object.assign(window, { vitrine, parent: window });
  applyView(view);
  pinViewport();
  confineFocus();
  installAgentCalls(line);
  installStorage(line);
  Object.assign(vitrine, liveCalls(line));
  installNavigation(line);
  installClipboard();
  installKit();
  addEventListener("pagehide", () => line.send({ type: "leaving" }));

  const libraries = installLibraries({
    origin,
    cdn,
    fetchFile: (file) => line.calls.make((id) => line.send({ type: "library", id, file })),
  });
  const errors = watchErrors(line, libraries);
  const height = watchHeight((height) => line.send({ type: "height", height }));
  const motion = streamed ? holdMotion() : undefined;
  const changes = watchChanges({
    onElement: (element) => motion?.enter(element),
    onChange: height.measureSoon,
  });
  const markup = new InertMarkup();
  const writer = pacedWriter((html) => write(libraries.markup(html)));
  let inScript = false;

  function append(code: string): void {
    libraries.scan(code);
    writer.add(markup.push(code));
    if (markup.inScript === inScript) return;
    inScript = markup.inScript;
    line.send({ type: "phase", phase: inScript ? "script" : "markup" });
  }

  async function run({ local }: Message<"run">): Promise<void> {
    writer.add(markup.end());
    writer.flush();
    installWebStorage(line, local);
    const scripts = await libraries.prepare(releaseCode());
    stretchCollapsedLayout();
    motion?.release();
    changes.goLive();
    addEventListener("load", () => {
      line.send({ type: "phase", phase: "live" });
      sendFirstReport(errors, () => vitrine.pending ?? [], height.measure);
    });
    write(scripts.map((script) => script.outerHTML).join(""));
    close();
  }

  return function receive(message: WrapperMessage): void {
    if (message.type === "write") append(message.code);
    else if (message.type === "run") run(message);
    else if (message.type === "reply") line.calls.settle(message);
    else if (message.type === "changed") announce(message.change);
    else if (message.type === "load")
      import(message.url).then((part) => part.run(line), console.warn);
    else if (message.type === "view") {
      applyView(message.view);
      height.measureSoon();
    }
  };
}
