import { DomUtils, type parseDocument } from "htmlparser2";
import type { QueryParams } from "../../protocol/query.ts";

type Page = ReturnType<typeof parseDocument>;
type Element = ReturnType<typeof DomUtils.findAll>[number];

export function elementsIn(page: Page | Element, ...tags: string[]): Element[] {
  return DomUtils.findAll(({ name }) => tags.includes(name), page.children);
}

/** What the kit reads from a widget's named controls before anyone has touched them. */
export function initialValues(page: Page): QueryParams {
  const named = elementsIn(page, "input", "select", "textarea").filter((one) => one.attribs.name);
  const groups = Map.groupBy(named, ({ attribs }) => attribs.name);
  return Object.fromEntries(Array.from(groups, ([name, group]) => [name, initialValue(group)]));
}

function initialValue(group: Element[]): QueryParams[string] {
  const [control] = group as [Element];
  if (control.name === "select") return initialChoice(control);
  const { type, value = DomUtils.textContent(control) } = control.attribs;
  const checked = group.flatMap(({ attribs }) =>
    "checked" in attribs ? (attribs.value ?? "on") : [],
  );
  if (type === "radio") return checked.at(-1) ?? null;
  if (type === "checkbox") return group.length > 1 ? checked : checked.length > 0;
  return value && (type === "range" || type === "number") ? Number(value) : value;
}

/** `null` if it has no options yet. */
function initialChoice(select: Element): string | string[] | null {
  const options = elementsIn(select, "option");
  const optionValue = (option: Element) =>
    option.attribs.value ?? DomUtils.textContent(option).trim();
  const selected = options.filter(({ attribs }) => "selected" in attribs).map(optionValue);
  if ("multiple" in select.attribs) return selected;
  return selected.at(-1) ?? options.map(optionValue)[0] ?? null;
}
