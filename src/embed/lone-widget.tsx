import { useEffect, useRef, useState } from "preact/hooks";
import { LinkDialog } from "../chat/card/link-dialog.tsx";
import { LinkVotes } from "../chat/card/link-votes.ts";
import { explain, Notice } from "../chat/controls/notice.tsx";
import { mountWidget } from "../client/widget/mount.ts";
import type { MountedWidget } from "../client/widget/types.ts";
import type { WidgetVersion } from "../protocol/conversation.ts";
import type { Connection } from "./element.tsx";
import { failureOf } from "./events.ts";

interface Props extends Connection {
  conversation: string;
  widget: string;
  /** Without one, the version that is current when it loads. */
  version: number | undefined;
}

/** A stored widget. There is no chat to hear what it says, so that goes to the page. */
export function LoneWidget({ api, theme, emit, conversation, widget, version }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const frame = useRef<MountedWidget>(null);
  const [problem, setProblem] = useState<string>();
  const [link, setLink] = useState<string>();
  const [loads, setLoads] = useState(0);

  function mount(into: HTMLElement, found: WidgetVersion, votes: LinkVotes): MountedWidget {
    const { url, title, version } = found;
    return mountWidget(into, {
      url,
      title,
      theme: theme.peek(),
      host: {
        storage: (call) => votes.storage(api, { conversation, widget }, call),
        query: (call) => api.query(conversation, widget, version, call),
        renewUrl: async () => (await api.widget(conversation, widget, version)).url,
        onPrompt: (text) => emit("vitrine-prompt", { widget, text }),
        onData: (data) => emit("vitrine-data", { widget, data }),
        onLink: setLink,
        onStall: ({ message }) => setProblem(message),
      },
    });
  }

  useEffect(() => {
    let wanted = true;
    const votes = new LinkVotes((tallies) => frame.current?.announce({ tallies }));
    setProblem(undefined);
    api.widget(conversation, widget, version).then(
      (found) => {
        if (wanted && container.current) frame.current = mount(container.current, found, votes);
      },
      (error) => {
        if (!wanted) return;
        setProblem(explain(error));
        emit("vitrine-error", failureOf(error));
      },
    );
    return () => {
      wanted = false;
      votes.stop();
      frame.current?.destroy();
      frame.current = null;
    };
  }, [api, loads]);
  useEffect(() => frame.current?.setTheme(theme.value), [theme.value]);

  return (
    <div class="widget">
      <div ref={container} />
      {problem && (
        <Notice tone="danger" text={problem}>
          <button type="button" class="button" onClick={() => setLoads(loads + 1)}>
            Reload
          </button>
        </Notice>
      )}
      {link && <LinkDialog url={link} onClose={() => setLink(undefined)} />}
    </div>
  );
}
