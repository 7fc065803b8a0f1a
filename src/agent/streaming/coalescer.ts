/** Sends that would come closer together than this become one. */
export const BURST_MS = 25;

/** Text that nobody released still goes out this often, to show progress. */
export const PATIENCE_MS = 500;

/** Gathers small pieces of a stream into fewer, well-formed ones, at little cost in delay. */
export class Coalescer {
  readonly #send: (text: string) => void;
  #pending = "";
  #sent = 0;
  #released = 0;
  #sentAt = 0;
  #burstTimer: ReturnType<typeof setTimeout> | undefined;
  #patienceTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(send: (text: string) => void) {
    this.#send = send;
  }

  add(text: string): void {
    this.#pending += text;
    this.#patienceTimer ??= setTimeout(() => {
      this.#patienceTimer = undefined;
      this.release();
    }, PATIENCE_MS);
  }

  /** The text before `end`, counted from the start of the stream, is worth sending now. */
  release(end: number = this.#sent + this.#pending.length): void {
    this.#released = Math.max(this.#released, end);
    if (this.#burstTimer !== undefined) return;
    const wait = this.#sentAt + BURST_MS - Date.now();
    if (wait <= 0) this.#sendReleased();
    else this.#burstTimer = setTimeout(() => this.#sendReleased(), wait);
  }

  flush(): void {
    clearTimeout(this.#burstTimer);
    clearTimeout(this.#patienceTimer);
    this.#burstTimer = this.#patienceTimer = undefined;
    this.#sendFirst(this.#pending.length);
  }

  #sendReleased(): void {
    this.#burstTimer = undefined;
    const length = this.#released - this.#sent;
    const endsInHalfAPair = /[\ud800-\udbff]/.test(this.#pending.charAt(length - 1));
    this.#sendFirst(endsInHalfAPair ? length - 1 : length);
  }

  #sendFirst(length: number): void {
    if (length <= 0) return;
    const text = this.#pending.slice(0, length);
    this.#pending = this.#pending.slice(length);
    this.#sent += length;
    this.#sentAt = Date.now();
    this.#send(text.toWellFormed());
  }
}
