/** Whether typing is likely done on real keys, and not on a keyboard that covers half the screen. */
export function hasKeyboard(): boolean {
  return !matchMedia("(pointer: coarse)").matches;
}
