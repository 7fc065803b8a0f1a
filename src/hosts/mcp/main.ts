// The view that an MCP Apps host shows for `show_widget` and `edit_widget`.
import { App } from "@modelcontextprotocol/ext-apps";
import type { View } from "../../protocol/bridge.ts";
import { READ_TOOL, type ServedView, type ShownWidget, STORAGE_TOOL } from "../../protocol/mcp.ts";
import { holdWidget, onServed, themeOf } from "../hold-widget.ts";
import { tellReader } from "../notice.ts";
import { callTool, hostActions, textOf } from "./host.ts";
import { Painter } from "./painter.ts";

onServed(async (served: ServedView) => {
  const app = new App({ name: "Vitrine", version: "1" });
  let shown: ShownWidget | undefined;

  const tell = holdWidget(served, {
    ...hostActions(app),
    storage: async (call) => JSON.parse(await callTool(app, STORAGE_TOOL, { id: shown?.id, call })),
  });
  const painter = new Painter(tell);

  function view(): View {
    const {
      theme: scheme = "light",
      styles,
      displayMode,
      containerDimensions = {},
    } = app.getHostContext() ?? {};
    const fill = displayMode === "fullscreen" || "height" in containerDimensions;
    document.body.toggleAttribute("data-fill", fill);
    return { theme: { ...themeOf(scheme, served.brand), variables: styles?.variables }, fill };
  }

  // The wrapper is started before the host is greeted, so that no input can come too early.
  tell({ type: "start", view: view(), stored: false });
  app.addEventListener("hostcontextchanged", () => tell({ type: "view", view: view() }));
  app.addEventListener("toolinputpartial", (input) => painter.grow(input.arguments?.widget_code));
  app.addEventListener("toolinput", (input) => painter.complete(input.arguments?.widget_code));
  app.addEventListener("toolcancelled", () => tellReader("This widget was not finished."));
  app.addEventListener("toolresult", async (result) => {
    try {
      shown = result.structuredContent as ShownWidget | undefined;
      if (!shown) throw new Error(textOf(result));
      const { id, version } = shown;
      // An edit's input is not the code.
      painter.run(painter.code ?? (await callTool(app, READ_TOOL, { id, version })));
    } catch (error) {
      tellReader(`This widget could not be shown. ${(error as Error).message}`);
    }
  });

  await app.connect();
  tell({ type: "view", view: view() });
});
