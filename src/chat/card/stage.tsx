import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useChat } from "../context.ts";
import { explain } from "../controls/notice.tsx";
import { Player } from "./player.ts";
import { type Subject, subjectKey } from "./subject.ts";
import type { Fault } from "./trouble.tsx";

interface Props {
  /** Holds the player, so that the card can reach its frame. */
  player: RefObject<Player | null>;
  subject: Subject;
  title: string;
  /** The room to hold until the frame has measured itself. */
  height: number | undefined;
  /** Take the height of the card, as in the side panel, instead of giving it one. */
  fill: boolean;
  onHeight(px: number): void;
  onFault(fault: Fault): void;
  onLink(url: string): void;
  /** Whether only script is arriving, so that nothing new can be painted. */
  onScripting(scripting: boolean): void;
}

/** The place of a card's frame, which lives for as long as this is rendered. */
export function Stage(props: Props) {
  const chat = useChat();
  const container = useRef<HTMLDivElement>(null);
  const { player } = props;
  const latest = useRef(props);
  latest.current = props;
  const theme = chat.theme.value;

  useLayoutEffect(() => {
    if (!container.current) return;
    const speak = (message: { text: string } | { data: NonNullable<unknown> | null }) => {
      const { subject } = latest.current;
      if (subject.type === "version") chat.send({ widget: subject.widget, ...message });
    };
    const created = new Player(container.current, {
      live: chat.live,
      appearance() {
        const { title, height, fill } = latest.current;
        return { title, height, fill, theme: chat.theme.peek() };
      },
      onFailure: (error) => latest.current.onFault({ type: "stopped", reason: explain(error) }),
      host: {
        onPrompt: (text) => speak({ text }),
        onData: (data) => speak({ data: data ?? null }),
        onLink: (url) => latest.current.onLink(url),
        onHeight: (px) => latest.current.onHeight(px),
        onError: (errors) => latest.current.onFault({ type: "errors", errors }),
        onPhase: (phase) => latest.current.onScripting(phase === "script"),
        onStall: ({ message }) => latest.current.onFault({ type: "stopped", reason: message }),
      },
    });
    player.current = created;
    return () => created.destroy();
  }, []);

  useLayoutEffect(() => player.current?.show(props.subject), [subjectKey(props.subject)]);
  useLayoutEffect(() => player.current?.refreshData(), [chat.files.revision.value]);
  useLayoutEffect(() => player.current?.frame?.setTitle(props.title), [props.title]);
  useLayoutEffect(() => player.current?.frame?.setTheme(theme), [theme]);
  useLayoutEffect(() => player.current?.frame?.setFill(props.fill), [props.fill]);

  return (
    <div ref={container} class="card-stage" style={{ "--reserved": `${props.height ?? 0}px` }} />
  );
}
