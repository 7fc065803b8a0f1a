import type { RuntimeMessage } from "../../protocol/bridge.ts";
import { Calls } from "../calls.ts";

const GESTURES = ["pointerdown", "click", "keydown"];

/** The runtime's line to the wrapper. It serves honest widgets; the wrapper stops the others. */
export class Line {
  readonly calls = new Calls();
  readonly send: (message: RuntimeMessage) => void;
  #gesture = false;

  constructor(port: MessagePort) {
    this.send = port.postMessage.bind(port);
    for (const type of GESTURES) {
      addEventListener(type, (event) => (this.#gesture ||= event.isTrusted), true);
    }
  }

  /** Sends what only the user may set off, once for each click, tap or key. */
  sendOnGesture(message: RuntimeMessage): void {
    if (this.#gesture) this.send(message);
    else console.warn(`The widget's ${message.type} was ignored: it needs a click or a key.`);
    this.#gesture = false;
  }
}
