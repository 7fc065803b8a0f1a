const NOTABLE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])|\\(u[\da-fA-F]{0,3}$|$)|[\\"\p{Cc}]/gu;

/**
 * Eagerly streamed tool input is not checked by the API. This mends the two slips that models
 * make inside a string: a raw line break, and a backslash that they forgot to double (`\w`).
 */
export class JsonMender {
  #inString = false;
  #unfinishedEscape = "";
  #forgotBackslash = false;
  #doubtfulEscape = false;

  /** Beside a forgotten backslash, `\b` or `\t` may well be one too: `\bword`, `\times`. */
  get ambiguous(): boolean {
    return this.#forgotBackslash && this.#doubtfulEscape;
  }

  mend(piece: string): string {
    const json = this.#unfinishedEscape + piece;
    this.#unfinishedEscape = "";
    return json.replace(NOTABLE, this.#mendMatch);
  }

  readonly #mendMatch = (match: string, unfinished: string | undefined): string => {
    if (unfinished !== undefined) {
      this.#unfinishedEscape = match;
      return "";
    }
    if (match === "\\") {
      this.#forgotBackslash = true;
      return "\\\\";
    }
    if (match === '"') this.#inString = !this.#inString;
    else if (match.length > 1) this.#doubtfulEscape ||= "bfrt".includes(match.charAt(1));
    else if (this.#inString) return JSON.stringify(match).slice(1, -1);
    return match;
  };
}
