import type { ServerEvent } from "../../../protocol/events.ts";
import { LIMITS } from "../../../protocol/limits.ts";

const encoder = new TextEncoder();
const HEARTBEAT = encoder.encode(":\n\n");

export function encodeEvent(id: string, { type, data }: ServerEvent): Uint8Array {
  return encoder.encode(`event: ${type}\nid: ${id}\ndata: ${JSON.stringify(data)}\n\n`);
}

export interface Reader {
  /** Whether it renders widgets and reports how that went. */
  reports: boolean;
  /** Rejects once the credential that opened the stream is no good. */
  confirmAccess(): Promise<void>;
}

/** One open stream of server-sent events. */
export class Subscriber {
  readonly stream: ReadableStream<Uint8Array>;
  readonly openedAt = Date.now();
  readonly reader: Reader;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;

  constructor(reader: Reader) {
    this.reader = reader;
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
    this.reader.confirmAccess().catch(() => this.close());
  }

  close(): void {
    this.#controller?.close();
    this.#controller = undefined;
  }
}
