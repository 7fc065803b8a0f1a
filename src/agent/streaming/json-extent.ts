/** Finds where a JSON object ends as it streams, without decoding or checking it. */
export class JsonExtent {
  inString = false;
  isClosed = false;
  #escaped = false;
  #depth = 0;

  /** How much of `text` belongs to the object: all of it, unless the object closes sooner. */
  take(text: string): number {
    let taken = 0;
    while (taken < text.length && !this.isClosed) {
      const char = text[taken++];
      if (this.#escaped) this.#escaped = false;
      else if (char === '"') this.inString = !this.inString;
      else if (this.inString) this.#escaped = char === "\\";
      else if (char === "{") this.#depth++;
      else if (char === "}") this.isClosed = --this.#depth === 0;
    }
    return taken;
  }
}
