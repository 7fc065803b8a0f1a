import type { Element } from "../../protocol/markup.ts";
import type { QueryParams } from "../../protocol/query.ts";

export function elementsIn(page: Element[], ...tags: string[]): Element[] {
  return page.filter(({ name }) => tags.includes(name));
}

/** What the kit reads from a widget's named controls before anyone has touched them. */
export function initialValues(page: Element[]): QueryParams {
  const named = elementsIn(page, "input", "select", "textarea").filter(
    (one) => one.attributes.name,
  );
  const groups = Map.groupBy(named, ({ attributes }) => attributes.name);
  return Object.fromEntries(Array.from(groups, ([name, group]) => [name, initialValue(group)]));
}

function initialValue(group: Element[]): QueryParams[string] {
  const [control] = group as [Element];
  if (control.name === "select") return initialChoice(control);
  const { type, value = control.text } = control.attributes;
  const checked = group.flatMap(({ attributes }) =>
    "checked" in attributes ? (attributes.value ?? "on") : [],
  );
  if (type === "radio") return checked.at(-1) ?? null;
  if (type === "checkbox") return group.length > 1 ? checked : checked.length > 0;
  return value && (type === "range" || type === "number") ? Number(value) : value;
}

/** `null` if it has no options yet. */
function initialChoice(select: Element): string | string[] | null {
  const { options } = select;
  const optionValue = (option: Element) => option.attributes.value ?? option.text.trim();
  const selected = options.filter(({ attributes }) => "selected" in attributes).map(optionValue);
  if ("multiple" in select.attributes) return selected;
  return selected.at(-1) ?? options.map(optionValue)[0] ?? null;
}
