type Detail = { type?: string; index?: number; text?: string; summary?: string };

/** A model's reasoning, under the names that it came by. Some endpoints demand it back. */
export interface Thoughts {
  reasoning?: string | null;
  reasoning_content?: string | null;
  reasoning_details?: Detail[] | null;
  /** A `<think>` element from the start of the content, tags and all. */
  inline?: string;
}

/** Adds `more` to `thoughts`, in place. Other fields of `more` are left out. */
export function joinThoughts(thoughts: Thoughts, more: Thoughts): Thoughts {
  for (const field of ["reasoning", "reasoning_content", "inline"] as const) {
    const text = more[field];
    if (typeof text === "string") thoughts[field] = (thoughts[field] ?? "") + text;
  }
  for (const detail of more.reasoning_details ?? []) {
    thoughts.reasoning_details ??= [];
    addDetail(thoughts.reasoning_details, detail);
  }
  return thoughts;
}

/** A detail streams in fragments, and its signature is for the whole. */
function addDetail(details: Detail[], detail: Detail): void {
  const last = details.at(-1);
  const field = detail.type === "reasoning.summary" ? "summary" : "text";
  const continues = last?.type === detail.type && last?.index === detail.index;
  if (!continues || typeof last?.[field] !== "string") {
    details.push({ ...detail });
    return;
  }
  const given = Object.entries(detail).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(given), { [field]: last[field] + (detail[field] ?? "") });
}

const OPEN = "<think>";
const CLOSE = "</think>";

/** Takes a leading `<think>` element out of streamed content. A later one is ordinary prose. */
export class ThinkTagFilter {
  #state: "undecided" | "thinking" | "prose" = "undecided";
  /** Perhaps the beginning of a tag. */
  #held = "";
  #leadingSpace = "";

  push(content: string): { inline?: string; prose?: string } {
    if (this.#state === "prose") return { prose: content };
    let text = this.#held + content;
    if (this.#state === "undecided") {
      this.#held = text.trimStart();
      this.#leadingSpace += text.slice(0, text.length - this.#held.length);
      if (this.#held !== OPEN && OPEN.startsWith(this.#held)) return {};
      text = this.#leadingSpace + this.#held;
      if (!this.#held.startsWith(OPEN)) return this.flush();
      this.#state = "thinking";
    }
    const close = text.indexOf(CLOSE);
    if (close < 0) {
      this.#held = text.slice(-CLOSE.length);
      return { inline: text.slice(0, -CLOSE.length) };
    }
    this.#state = "prose";
    const end = close + CLOSE.length;
    return { inline: text.slice(0, end), prose: text.slice(end) };
  }

  /** Gives up what was held back, and looks for no more tags. */
  flush(): { inline?: string; prose?: string } {
    const state = this.#state;
    this.#state = "prose";
    if (state === "undecided") return { prose: this.#leadingSpace + this.#held };
    return state === "thinking" ? { inline: this.#held } : {};
  }
}
