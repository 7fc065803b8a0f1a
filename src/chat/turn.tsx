import type { Turn } from "../protocol/conversation.ts";
import { shareableBlocks } from "../protocol/shareable.ts";
import { Activity } from "./activity.tsx";
import { BlockView } from "./blocks/block.tsx";
import { arrange } from "./card/arrange.ts";
import { WidgetCard } from "./card/card.tsx";
import { useChat } from "./context.ts";
import { CopyButton } from "./controls/copy-button.tsx";
import { Icon } from "./controls/icon.tsx";
import { Notice } from "./controls/notice.tsx";
import { SentFiles } from "./files/chip.tsx";
import { Markdown } from "./markdown/markdown.tsx";
import { MessageView } from "./message.tsx";
import { ShareButton } from "./sharing/share-button.tsx";
import { Sources } from "./sources.tsx";

export function TurnView({ turn, last }: { turn: Turn; last: boolean }) {
  const running = turn.status === "running";
  // An action shows in the block that it changes, unless something went wrong.
  const isAction = turn.message.type === "action" && turn.message.target !== undefined;
  if (isAction && (running || turn.status === "done")) return null;
  return (
    <article class="turn" data-status={turn.status}>
      {turn.files && <SentFiles files={turn.files} />}
      <MessageView message={turn.message} />
      {arrange(turn).map((item, index) =>
        item.type === "card" ? (
          <WidgetCard key={item.key} card={item} running={running} />
        ) : item.type === "block" ? (
          <BlockView key={item.id} block={item} />
        ) : (
          <Markdown
            key={index}
            text={item.text}
            streaming={running && item === turn.parts.at(-1)}
          />
        ),
      )}
      {!running && turn.sources?.[0] && <Sources sources={turn.sources} />}
      {running ? <Activity text={turn.activity} /> : <Ending turn={turn} last={last} />}
    </article>
  );
}

function Ending({ turn, last }: { turn: Turn; last: boolean }) {
  const chat = useChat();
  if (turn.status === "done") {
    const prose = turn.parts.flatMap((part) => (part.type === "text" ? part.text.trim() : []));
    return (
      <div class="turn-foot">
        {prose.length > 0 && <CopyButton label="Copy answer" text={prose.join("\n\n")} />}
        {shareableBlocks(turn).length > 0 && (
          <ShareButton label="Share answer" subject={{ turn: turn.id }} />
        )}
      </div>
    );
  }
  return (
    <Notice
      tone={turn.error && last ? "danger" : "quiet"}
      text={turn.error?.message ?? "You stopped this answer."}
    >
      {last && (
        <button type="button" class="button" onClick={() => chat.send({ retry: true })}>
          <Icon name="retry" />
          Retry
        </button>
      )}
    </Notice>
  );
}
