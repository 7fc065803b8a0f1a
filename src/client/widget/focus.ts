/** Nobody reaches for a widget this soon after typing a letter. */
const TYPING_MS = 400;
const THEFTS = 3;
const THEFTS_WITHIN_MS = 10_000;

/**
 * Gives the focus back to the field that a widget took it from. Stolen keystrokes would not only
 * be lost: they would count as gestures in the widget.
 */
export function guardFocus(
  iframe: HTMLIFrameElement,
  signal: AbortSignal,
  listener: { askWrapper(): void; onThief(): void },
) {
  let lastKey = "";
  /** When it was heard. On a busy page that is long after the event's own time. */
  let keyAt = 0;
  let field: HTMLElement | undefined;
  /** The key that the field had just had when it lost the focus. */
  let partingKey = "";
  let thefts: number[] = [];

  const hasFocus = () => (iframe.getRootNode() as Document).activeElement === iframe;

  function noteKey({ key }: KeyboardEvent): void {
    lastKey = key;
    keyAt = performance.now();
  }

  function noteBlur(event: FocusEvent): void {
    const [target] = event.composedPath();
    // During the event, the browser has not yet said where the focus went.
    if (target === window) setTimeout(judge);
    else {
      field = (target as Element).matches?.(":read-write") ? (target as HTMLElement) : undefined;
      // The field's blur follows a Tab at once, but the window's waits for the frame's process.
      partingKey = performance.now() - keyAt < TYPING_MS ? lastKey : "";
    }
  }

  function takeBack(): void {
    field?.focus({ preventScroll: true });
    const now = performance.now();
    thefts = [...thefts.filter((time) => now - time < THEFTS_WITHIN_MS), now];
    if (thefts.length >= THEFTS) listener.onThief();
  }

  function judge(): void {
    if (!field || !hasFocus() || partingKey === "Tab") return;
    if (partingKey.length === 1 && !iframe.matches(":hover")) takeBack();
    // The host sees no click or tap that lands in the frame. The wrapper knows of it.
    else listener.askWrapper();
  }

  const options = { capture: true, signal };
  addEventListener("keydown", noteKey, options);
  addEventListener("blur", noteBlur, options);

  return {
    /** Takes the wrapper's word on whether the user has just acted in the widget. */
    settle(engaged: boolean): void {
      if (!engaged && hasFocus()) takeBack();
    },
  };
}
