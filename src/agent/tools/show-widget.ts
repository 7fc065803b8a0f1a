import * as z from "zod";
import { LIMITS } from "../../protocol/limits.ts";
import { clip } from "../../protocol/text.ts";
import { MarkupPacer } from "../streaming/markup-pacer.ts";
import { defineTool, lenientList } from "../tool.ts";
import { newCallId, publishVersion } from "../widgets/publish.ts";
import { Title } from "../widgets/title.ts";

const LoadingMessages = lenientList(z.array(z.string()).optional());

/** A whole widget is not written again for want of a title. */
const AnyTitle = z.preprocess((title) => String(title ?? ""), Title);

export const ShowInput = z.object({
  title: AnyTitle.describe(
    "A short name in the user's language, shown above the widget. The same title again makes a new version of that widget, with the same storage.",
  ),
  loading_messages: LoadingMessages.catch(undefined).describe(
    "One to three phrases of a few words, shown in turn while the widget builds.",
  ),
  widget_code: z.string().describe("An HTML fragment or an SVG. Markup first, scripts last."),
});

export const showWidget = defineTool({
  name: "show_widget",
  description:
    "Shows the user a live widget, at this place in your answer. It paints while you write it, so give the title first and the code last.",
  input: ShowInput,
  open(host) {
    const id = newCallId();
    const pacer = new MarkupPacer((code) =>
      host.output.emit({ type: "widget_delta", data: { id, code } }),
    );
    let started = false;

    return {
      onValue(path, _value, input) {
        if (path.length !== 1 || path[0] !== "widget_code") return;
        started = true;
        const data = {
          id,
          url: host.widgets.wrapperUrl(id),
          title: Title.safeParse(input.title).data,
          loadingMessages: LoadingMessages.safeParse(input.loading_messages)
            .data?.slice(0, LIMITS.loadingMessages)
            .map((message) => clip(message, LIMITS.titleChars)),
        };
        host.output.emit({ type: "widget_start", data });
      },
      onText(path, text) {
        if (path.length === 1 && path[0] === "widget_code") pacer.add(text);
      },
      run({ title, widget_code }) {
        pacer.flush();
        title ||= `Widget ${host.widgets.all().length + 1}`;
        return publishVersion(host, { call: id, title, code: widget_code });
      },
      abandon() {
        pacer.flush();
        if (started) host.output.emit({ type: "widget_end", data: { id, status: "failed" } });
      },
    };
  },
});
