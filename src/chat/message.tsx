import type { Message } from "../protocol/conversation.ts";
import { Icon } from "./controls/icon.tsx";

/** What began a turn. What a widget said is never passed off as the user's own words. */
export function MessageView({ message }: { message: Message }) {
  if (message.type === "retry") return null;
  if (message.type === "remix") return <p class="message-origin">Copied from a public link</p>;
  if (message.type === "mcp") return <p class="message-origin">Made by another assistant</p>;
  return (
    <div class="message">
      {"widget" in message && (
        <p class="message-origin">
          <Icon name="widget" />
          <span>
            {message.type === "fix" ? "About" : "From"} the widget “{message.title}”
          </span>
        </p>
      )}
      <div class="bubble" dir="auto">
        {"text" in message && message.text}
        {message.type === "action" && message.label}
        {message.type === "fix" && "Fix this"}
        {message.type === "widget_data" && <code>{JSON.stringify(message.data, null, 2)}</code>}
      </div>
    </div>
  );
}
