/** Markup that is safe to insert. Only `html` makes it. */
export interface Markup {
  readonly markup: string;
}

type Part = Markup | string | number | false | undefined | readonly Part[];

function write(part: Part): string {
  if (typeof part === "string") return part.replace(/[&<>"']/g, (c) => `&#${c.charCodeAt(0)};`);
  if (typeof part === "number") return `${Math.round(part * 10) / 10}`;
  if (!part) return "";
  return "markup" in part ? part.markup : part.map(write).join("");
}

/** A template that escapes its strings. Numbers are coordinates, so they are rounded. */
export function html(strings: TemplateStringsArray, ...parts: Part[]): Markup {
  return { markup: String.raw({ raw: strings }, ...parts.map(write)) };
}
