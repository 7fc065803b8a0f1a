// The script of an exported file. It is the widget's host, with no server behind it.

import { saveFile } from "../../client/save-file.ts";
import type { View } from "../../protocol/bridge.ts";
import type { OfflineWidget } from "../../protocol/offline.ts";
import { SAVED_INPUTS } from "../../protocol/query-calls.ts";
import { holdWidget, onServed } from "../hold-widget.ts";
import { tellReader } from "../notice.ts";
import { keptStorage } from "./storage.ts";

/** A library that the file lacks is asked of this origin, which the CSP then refuses. */
const NOWHERE = "https://offline.invalid";

const NEEDS_SERVER =
  "This file holds only the figures of its first view. Others need the server: use a link, or the chat.";

const part = (id: string) => document.getElementById(id) as HTMLElement;

function needsAssistant(): void {
  tellReader("That asks the assistant, so it works only in the chat that this file came from.");
}

function offerLink(href: string): void {
  const link = { href, textContent: href, target: "_blank", rel: "noreferrer" };
  tellReader("The widget links to ", Object.assign(document.createElement("a"), link));
}

onServed((widget: OfflineWidget) => {
  document.title = part("title").textContent = widget.title;
  part("licences").textContent = widget.licences;
  part("credits").hidden = !widget.licences;

  if (widget.results) tellReader(NEEDS_SERVER);
  const storage = keptStorage(widget, () => localStorage);

  const tell = holdWidget(
    { origin: NOWHERE, cdn: false, code: widget.code },
    {
      async storage(call) {
        // A remembered filter would open the file on a view that it does not hold.
        const isFilter = widget.results && call.op === "set" && call.key === SAVED_INPUTS;
        return isFilter ? {} : storage(call);
      },
      async query(call) {
        const result = widget.results?.[JSON.stringify(call)];
        if (result) return result;
        throw new Error("This view needs the server. Put the filters back to see the first one.");
      },
      library(file) {
        if (!Object.hasOwn(widget.libraries, file)) return undefined;
        const type = file.endsWith(".css") ? "text/css" : "text/javascript";
        return new Blob([widget.libraries[file] ?? ""], { type: `${type};charset=utf-8` });
      },
      onPrompt: needsAssistant,
      onData: needsAssistant,
      onLink: offerLink,
      onDownload: saveFile,
      onWatch: () => tellReader("This copy counts only your own votes and changes."),
      onError: ([error]) => tellReader(`Part of this widget does not work here. ${error}`),
    },
  );

  const dark = matchMedia("(prefers-color-scheme: dark)");
  function view(): View {
    const scheme = dark.matches ? "dark" : "light";
    return { theme: { scheme, brand: widget.brand?.[scheme] ?? widget.brand?.light }, fill: false };
  }
  dark.onchange = () => tell({ type: "view", view: view() });
  tell({ type: "start", view: view(), stored: true });
});
