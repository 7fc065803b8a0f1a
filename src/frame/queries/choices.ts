/** The values that one step can give a menu, a radio button or a lone checkbox, likeliest first. */
export function choicesOf(control: Element): (string | boolean)[] {
  if (control instanceof HTMLSelectElement && !control.multiple) {
    return around([...control.options], control.selectedIndex);
  }
  if (!(control instanceof HTMLInputElement)) return [];
  const group = [...document.getElementsByName(control.name)] as HTMLInputElement[];
  if (control.type === "radio") return around(group, group.indexOf(control));
  return control.type === "checkbox" && group.length === 1 ? [!control.checked] : [];
}

/** Nearest first, since the arrow keys go there. */
function around(options: { value: string }[], focused: number): string[] {
  return options
    .map(({ value }, index) => ({ value, distance: Math.abs(index - focused) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ value }) => value);
}
