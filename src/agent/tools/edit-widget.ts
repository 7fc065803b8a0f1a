import * as z from "zod";
import { LIMITS } from "../../protocol/limits.ts";
import { defineTool, lenientList } from "../tool.ts";
import { applyEdits } from "../widgets/edits.ts";
import { newCallId, publishVersion } from "../widgets/publish.ts";
import { Title, widgetTitled } from "../widgets/title.ts";

const Edit = z.object({
  old: z.string().min(1).describe("Text that occurs exactly once in the source."),
  new: z.string(),
});

export const EditInput = z.object({
  title: Title,
  edits: lenientList(z.array(Edit).min(1).max(LIMITS.editsPerCall)),
});

export const editWidget = defineTool({
  name: "edit_widget",
  description:
    "Changes the current version of a widget by exact replacements, applied in order, all or none. The widget keeps its storage. Far quicker than show_widget unless most of the code changes.",
  input: EditInput,
  open(host) {
    const id = newCallId();
    let started = false;

    function start(title: string | undefined): void {
      const widget = title === undefined ? undefined : host.widgets.find(title);
      if (started || !widget) return;
      started = true;
      const data = { id, url: host.widgets.wrapperUrl(id), title: widget.title, edits: widget.id };
      host.output.emit({ type: "widget_start", data });
    }

    return {
      onValue(path, _value, input) {
        if (path.length === 1 && path[0] === "edits") start(Title.safeParse(input.title).data);
      },
      async run({ title, edits }) {
        const widget = widgetTitled(title, host.widgets);
        start(title);
        const code = applyEdits(await host.widgets.source(widget), edits);
        return publishVersion(host, { call: id, title: widget.title, code });
      },
      abandon() {
        if (started) host.output.emit({ type: "widget_end", data: { id, status: "failed" } });
      },
    };
  },
});
