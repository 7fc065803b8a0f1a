import type { ServerEvent } from "../../protocol/events.ts";
import { LIMITS } from "../../protocol/limits.ts";

const encoder = new TextEncoder();
const HEARTBEAT = encoder.encode(":\n\n");

export function encodeEvent(id: string, { type, data }: ServerEvent): Uint8Array {
  return encoder.encode(`event: ${type}\nid: ${id}\ndata: ${JSON.stringify(data)}\n\n`);
}

/** One open stream of server-sent events. */
export class Subscriber {
  readonly stream: ReadableStream<Uint8Array>;
  readonly openedAt = Date.now();
  /** Whether it renders widgets and reports how that went. */
  readonly reports: boolean;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;

  constructor(reports: boolean) {
    this.reports = reports;
    this.stream = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.#controller = controller;
        },
        cancel: () => {
          this.#controller = undefined;
        },
      },
      new ByteLengthQueuingStrategy({ highWaterMark: LIMITS.subscriberBacklogBytes }),
    );
  }

  get isOpen(): boolean {
    return this.#controller !== undefined;
  }

  /** A reader that has fallen far behind is let go; it resumes from its last event. */
  send(bytes: Uint8Array): void {
    if ((this.#controller?.desiredSize ?? 0) < 0) this.close();
    this.#controller?.enqueue(bytes);
  }

  heartbeat(): void {
    this.send(HEARTBEAT);
  }

  close(): void {
    this.#controller?.close();
    this.#controller = undefined;
  }
}
