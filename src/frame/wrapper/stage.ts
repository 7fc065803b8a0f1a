import type { FrameMessage, HostMessage, ServedWidget, View } from "../../protocol/bridge.ts";
import { LIBRARY_PATH, PICTURES } from "../../protocol/libraries.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { Calls } from "../calls.ts";
import { isEngaged } from "./gesture.ts";
import { storageQueue } from "./storage-queue.ts";
import { type Surroundings, Version } from "./version.ts";

/**
 * All of the wrapper but its line to the host. A host adapter passes in `send`, and gives the
 * host's messages to the function that comes back, beginning with `start`.
 */
export function createStage(served: ServedWidget, send: (message: FrameMessage) => void) {
  const calls = new Calls();
  let showing: Version | undefined;
  let staged: { version: Version; force: boolean } | undefined;

  const around: Surroundings = {
    served,
    view: { theme: { scheme: "light" }, fill: false },
    send,
    storage: storageQueue((call) =>
      calls.make((id) => send({ ...call, id }), LIMITS.storageTimeoutMs),
    ),
    query: (json, staged) => calls.make((id) => send({ type: "query", id, json, staged })),
    library: (file) => calls.make((id) => send({ type: "library", id, file })),
    onRan(version, errors) {
      const trial = staged?.version === version ? staged : undefined;
      if (trial) {
        staged = undefined;
        if (trial.force || errors.length === 0) show(version);
        else version.remove();
      }
      send({ type: "rendered", errors, staged: trial !== undefined });
    },
  };

  function show(version: Version): void {
    showing?.remove();
    showing = version;
    version.show();
  }

  function setView(view: View): void {
    around.view = view;
    // The inner frame inherits this: it stays transparent, and `prefers-color-scheme` follows.
    document.documentElement.style.colorScheme = view.theme.scheme;
    showing?.updateView();
    staged?.version.updateView();
  }

  return function receive(message: HostMessage): void {
    switch (message.type) {
      case "start":
        setView(message.view);
        show(new Version(around, message.stored ? served.code : undefined));
        break;
      case "view":
        setView(message.view);
        break;
      case "write":
        showing?.write(message.code);
        break;
      case "finish":
        showing?.finish();
        break;
      case "replace":
        staged?.version.remove();
        staged = { version: new Version(around, message.code), force: message.force };
        break;
      case "changed":
        showing?.tell(message);
        staged?.version.tell(message);
        break;
      case "pictures":
        showing?.tell({ type: "load", url: served.origin + LIBRARY_PATH + PICTURES });
        break;
      case "ping":
        send({ type: "pong" });
        break;
      case "focused":
        send({ type: "engagement", engaged: isEngaged() });
        break;
      case "reply":
        calls.settle(message);
    }
  };
}
