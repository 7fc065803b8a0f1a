// The script of an exported file. It is the widget's host, with no server behind it.
import { saveFile } from "../../client/save-file.ts";
import type { OfflineWidget } from "../../protocol/offline.ts";
import { SAVED_INPUTS } from "../../protocol/query-calls.ts";
import { runAlone } from "../alone.ts";
import { onServed } from "../hold-widget.ts";
import { keptStorage } from "../kept-storage.ts";

/** A library that the file lacks is asked of this origin, which the CSP then refuses. */
const NOWHERE = "https://offline.invalid";

const part = (id: string) => document.getElementById(id) as HTMLElement;

onServed((widget: OfflineWidget) => {
  document.title = part("title").textContent = widget.title;
  part("licences").textContent = widget.licences;
  part("credits").hidden = !widget.licences;
  part("first-view").hidden = !widget.results;

  const storage = keptStorage(widget, () => localStorage);

  runAlone(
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
      onDownload: saveFile,
    },
    widget.brand,
  );
});
