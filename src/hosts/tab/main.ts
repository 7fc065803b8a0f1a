// What the widget origin serves when a widget's URL is opened in a tab of its own.
import type { ServedWidget } from "../../protocol/bridge.ts";
import { runAlone } from "../alone.ts";
import { onServed } from "../hold-widget.ts";
import { keptStorage } from "../kept-storage.ts";
import { tellReader } from "../notice.ts";

onServed((served: ServedWidget) => {
  // The page is sandboxed, so the browser keeps nothing for it and saves nothing from it.
  const memory = {};
  runAlone(served, {
    storage: keptStorage({ id: "", state: {} }, () => memory),
    onDownload: () => tellReader("A preview cannot save files."),
  });
});
