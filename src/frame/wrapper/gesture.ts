/** How long a browser counts a click or a key as recent. */
const ACTIVATION_MS = 5000;
/** Where activation cannot be consumed, this is what tells one gesture from the next. */
const BETWEEN_GESTURES_MS = 1000;

let spentAt = -Infinity;
let consumed = false;

// The wrapper is activated by input in the widget, never by input in the host or a synthetic event.
const isActive = (): boolean => navigator.userActivation.isActive;
const sinceSpent = (): number => performance.now() - spentAt;

/** Uses up the user's last click, tap or key in the widget, if there is one. */
export function spendGesture(): boolean {
  if (!isActive() || (!consumed && sinceSpent() < BETWEEN_GESTURES_MS)) return false;
  // Delegating a capability, even to ourselves, is the one silent way to consume activation.
  postMessage(null, { targetOrigin: "/", delegate: "fullscreen" } as WindowPostMessageOptions);
  consumed = !isActive();
  spentAt = performance.now();
  return true;
}

/** Whether the user has just acted in the widget, be that gesture spent or not. */
export function isEngaged(): boolean {
  return isActive() || sinceSpent() < ACTIVATION_MS;
}
