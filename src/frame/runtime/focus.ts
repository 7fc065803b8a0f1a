/**
 * Lets a widget move the focus only while it already has it, so that a search box that focuses
 * itself takes no keystroke from the chat. The host deals with code that gets around this.
 */
export function confineFocus(): void {
  for (const [owner, name] of [
    [HTMLElement.prototype, "focus"],
    [SVGElement.prototype, "focus"],
    [HTMLInputElement.prototype, "select"],
    [HTMLTextAreaElement.prototype, "select"],
    [window, "focus"],
  ] as const) {
    const native = Reflect.get(owner, name);
    Reflect.set(owner, name, function (this: unknown, ...options: unknown[]) {
      if (document.hasFocus()) native.apply(this, options);
    });
  }

  // This scrolls the chat too, so a log that follows its last line would pull the reader along.
  const { scrollIntoView } = Element.prototype;
  Element.prototype.scrollIntoView = function (given) {
    const options = { ...Object(given), container: document.hasFocus() ? "all" : "nearest" };
    return scrollIntoView.call(this, given === false ? { ...options, block: "end" } : options);
  };
}
