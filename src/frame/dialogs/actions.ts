const TYPES = ["click", "dblclick", "keydown", "submit", "change"];
/** A dialog this soon after an action is taken to come from it. */
const ACTION_MS = 1000;

/** Something that the reader did, which can be done again for them. */
export interface Action {
  event: Event;
  /** What a control held when it changed. A handler that is told no often undoes that. */
  held?: Pick<HTMLInputElement, "value" | "checked">;
}

let last: Action | undefined;
/** The events that its repeat sets off belong to it, such as a link's own copy of a click. */
let repeating: Action | undefined;

export function watchActions(isIgnored: (event: Event) => boolean): void {
  function note(event: Event): void {
    if (isIgnored(event)) return;
    const { type, value, checked } = event.target as HTMLInputElement;
    const isRestorable = event.type === "change" && !/^(file|select-multiple)$/.test(type);
    const held = isRestorable && type ? { value, checked } : undefined;
    last = Object.assign(repeating ?? {}, { event, held });
  }
  for (const type of TYPES) addEventListener(type, note, true);
}

export function currentAction(): Action | undefined {
  if (!last || last.event.eventPhase) return last;
  return performance.now() - last.event.timeStamp < ACTION_MS ? last : undefined;
}

/** The action stays the current one, also for a handler that awaits something before it asks. */
export function repeat(action: Action): void {
  const { event, held } = action;
  if (!event.target) return;
  action.event = new (event.constructor as typeof Event)(event.type, event);
  last = repeating = action;
  Object.assign(event.target, held);
  event.target.dispatchEvent(action.event);
  repeating = undefined;
}
