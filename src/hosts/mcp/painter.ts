import type { HostMessage } from "../../protocol/bridge.ts";

/** A host that mends half-written JSON may end a string with half an escape or half a character. */
const UNSETTLED_END = /(\\(u[\da-f]{0,3})?|[\ud800-\udbff\ufffd])$/i;
const LONGEST_ESCAPE = 6;

/** A host sends all the code so far each time. This passes on only what is new. */
export class Painter {
  /** All of it, once the call's input is complete. */
  code: string | undefined;
  readonly #tell: (message: HostMessage) => void;
  #written = "";
  #ran = false;

  constructor(tell: (message: HostMessage) => void) {
    this.#tell = tell;
  }

  grow(code: unknown): void {
    if (typeof code !== "string") return;
    const unsettled = UNSETTLED_END.exec(code.slice(-LONGEST_ESCAPE))?.[0] ?? "";
    this.#append(code.slice(0, code.length - unsettled.length));
  }

  complete(code: unknown): void {
    if (typeof code !== "string") return;
    this.code = code;
    this.#append(code);
  }

  /** The call has succeeded. If the host's previews were wrong, the frame is made anew. */
  run(code: string): void {
    if (this.#ran) return;
    const continues = this.#append(code);
    this.#ran = true;
    this.#tell(continues ? { type: "finish" } : { type: "replace", code, force: true });
  }

  #append(code: string): boolean {
    if (this.#ran || !code.startsWith(this.#written)) return false;
    const delta = code.slice(this.#written.length);
    this.#written = code;
    if (delta) this.#tell({ type: "write", code: delta });
    return true;
  }
}
