import type { ServedWidget, View } from "../protocol/bridge.ts";
import type { Brand } from "../protocol/tenant-settings.ts";
import { type Holder, holdWidget, themeOf } from "./hold-widget.ts";
import { tellReader } from "./notice.ts";

function needsAssistant(): void {
  tellReader("That asks the assistant, so it works only in the chat that this widget came from.");
}

function offerLink(href: string): void {
  const link = { href, textContent: href, rel: "noreferrer" };
  tellReader("The widget links to ", Object.assign(document.createElement("a"), link));
}

/** Runs a finished widget in a page with no chat around it, in the reader's own theme. */
export function runAlone(served: ServedWidget, holder: Holder, brand?: Brand): void {
  const tell = holdWidget(served, {
    onPrompt: needsAssistant,
    onData: needsAssistant,
    onLink: offerLink,
    onWatch: () => tellReader("This copy counts only your own votes and changes."),
    onError: ([error]) => tellReader(`Part of this widget does not work here. ${error}`),
    ...holder,
  });
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const view = (): View => ({
    theme: themeOf(dark.matches ? "dark" : "light", brand),
    fill: false,
  });
  dark.onchange = () => tell({ type: "view", view: view() });
  tell({ type: "start", view: view(), stored: true });
}
