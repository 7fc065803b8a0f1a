import { SAVED_INPUTS } from "../../protocol/query-calls.ts";

declare const sendToAgent: (data: unknown) => void;

type Value = string | number | boolean | string[] | null;
type Values = Record<string, Value>;

const controlsOf = (scope: ParentNode) => [
  ...scope.querySelectorAll<HTMLInputElement>(":is(input,select,textarea)[name]:not([type=file])"),
];

/** Number fields give numbers, a lone checkbox a boolean, and checkboxes of one name a list. */
export function readValues(scope: ParentNode): Values {
  const groups = Map.groupBy(controlsOf(scope), (control) => control.name);
  const read = (group: HTMLInputElement[]): Value => {
    const [{ type, value, checked, selectedOptions }] = group as [
      HTMLInputElement & { selectedOptions: HTMLOptionElement[] },
    ];
    const chosen = group.filter((control) => control.checked).map((control) => control.value);
    if (type === "radio") return chosen[0] ?? null;
    if (type === "checkbox") return group.length > 1 ? chosen : checked;
    if (type === "select-multiple") return [...selectedOptions].map((option) => option.value);
    return type === "range" || type === "number" ? (value ? Number(value) : null) : value;
  };
  return Object.fromEntries([...groups].map(([name, group]) => [name, read(group)]));
}

function restore(control: HTMLInputElement, value: Value) {
  const chosen = [value].flat();
  if (control instanceof HTMLSelectElement) {
    for (const option of control.options) option.selected = chosen.includes(option.value);
  } else if (control.type === "checkbox" || control.type === "radio") {
    control.checked = value === true || chosen.includes(control.value);
  } else control.value = `${value ?? ""}`;
}

/**
 * Calls `update` with the values of all named controls, now and after each change. It saves only
 * those that the user changed, so that a new version's other defaults take effect.
 */
export function inputs(update: (values: Values) => void = () => {}): void {
  const saved: Values = JSON.parse(localStorage.getItem(SAVED_INPUTS) ?? "{}");
  for (const control of controlsOf(document)) {
    if (Object.hasOwn(saved, control.name)) restore(control, saved[control.name] as Value);
  }
  document.addEventListener("input", ({ target }) => {
    const { name, type } = target as HTMLInputElement;
    const values = readValues(document);
    if (name in values && type !== "password") {
      saved[name] = values[name] as Value;
      localStorage.setItem(SAVED_INPUTS, JSON.stringify(saved));
    }
    update(values);
  });
  update(readValues(document));
}

/** `<form send>` gives its values to the model when it is submitted. */
export function installSending(): void {
  document.addEventListener("submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (!form.hasAttribute("send")) return;
    event.preventDefault();
    const { name, value } = (event.submitter ?? {}) as Partial<HTMLButtonElement>;
    sendToAgent({ ...readValues(form), ...(name && { [name]: value }) });
  });
}
