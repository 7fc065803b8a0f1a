/** The Clipboard API needs a permission that frames do not get. The old command needs a click. */
export function installClipboard(): void {
  async function writeText(text: string): Promise<void> {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", fill, true);
    const copied = document.execCommand("copy");
    removeEventListener("copy", fill, true);
    if (!copied) throw new DOMException("Copying needs a click or a key.", "NotAllowedError");
  }
  Object.defineProperty(navigator, "clipboard", { value: { writeText } });
}
