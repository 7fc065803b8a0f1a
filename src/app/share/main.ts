// The script of a link's page. It uses no framework, so that the page is quick on a phone.
import { localStore } from "../../client/device-store.ts";
import { Visit } from "../../client/links/visit.ts";
import { mountWidget } from "../../client/widget/mount.ts";
import type { WidgetTheme } from "../../protocol/bridge.ts";
import type { SharedWidget } from "../../protocol/shares.ts";
import { askBeforeOpening, offerRemix } from "./dialogs.ts";
import { part, showGone } from "./parts.ts";

const stage = part("stage");
const { id = "", widget: json = "" } = stage.dataset;
const { url, title, includeState }: SharedWidget = JSON.parse(json);

const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = (): WidgetTheme => ({ scheme: dark.matches ? "dark" : "light" });

const visit = new Visit({
  url: `${location.origin}/s/${id}`,
  includeState,
  store: localStore(`vitrine-link/${id}/`),
  onNews({ frozen, restart, ...change }) {
    if (frozen !== undefined) part("frozen").hidden = !frozen;
    if (restart) widget.restart();
    else widget.announce(change);
  },
  onGone() {
    widget.destroy();
    showGone(part("shared"));
  },
});

const widget = mountWidget(stage, {
  url,
  title,
  theme: theme(),
  host: {
    storage: (call) => visit.storage(call),
    query: (call) => visit.query(call),
    renewUrl: async () => (await visit.widget()).url,
    onWatch: () => visit.watch(),
    onPrompt: (text) => offerRemix(id, text),
    onData: () => offerRemix(id),
    onLink: askBeforeOpening,
    onStall({ message }) {
      part("stall-reason").textContent = message;
      part("stalled").hidden = false;
    },
  },
});

dark.onchange = () => widget.setTheme(theme());
part("remix-button").onclick = () => offerRemix(id);
part("restart").onclick = () => {
  part("stalled").hidden = true;
  widget.restart();
};
