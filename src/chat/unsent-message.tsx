import type { Unsent } from "../client/outbox.ts";
import type { Conversation, Message } from "../protocol/conversation.ts";
import { blocksOf } from "../protocol/reduce-block.ts";
import type { TurnRequest } from "../protocol/requests.ts";
import { Activity } from "./activity.tsx";
import { useChat } from "./context.ts";
import { MessageView } from "./message.tsx";

/** On its way, it looks like the turn that it is about to become, so nothing moves when it does. */
export function UnsentMessage({ message, waiting }: { message: Unsent; waiting: boolean }) {
  const { live, state, draft, focusComposer } = useChat();
  const { conversation, offline } = state.value;
  const { request, status } = message;
  const held = status === "refused" || waiting;
  const typed = "text" in request && !("widget" in request) ? request.text : undefined;

  if ("action" in request && !held) return null;

  const takeBack = () => {
    live.withdraw(message);
    if (typed) draft.value = [typed, draft.value].filter(Boolean).join("\n\n");
    focusComposer();
  };

  return (
    <div class="unsent" data-status={held ? status : "sending"}>
      <MessageView message={asMessage(request, conversation)} />
      {held ? (
        <div class="unsent-note">
          {message.status === "refused" ? (
            <span role="alert">Not sent. {message.reason}</span>
          ) : (
            <span role="status">{offline ? "Waiting for a connection" : "Queued"}</span>
          )}
          {status === "refused" && (
            <button type="button" class="text-button" onClick={() => live.resend(message)}>
              Send again
            </button>
          )}
          {/* Once it has left, it may have arrived. */}
          {status !== "sending" && (
            <button type="button" class="text-button" onClick={takeBack}>
              {typed ? "Edit" : "Remove"}
            </button>
          )}
        </div>
      ) : (
        <Activity />
      )}
    </div>
  );
}

function asMessage(request: TurnRequest, conversation: Conversation | undefined): Message {
  if ("retry" in request) return { type: "retry" };
  if ("action" in request) {
    const button = conversation?.turns.flatMap(blocksOf).find(({ id }) => id === request.action);
    return { type: "action", button: request.action, label: "", request: "", ...button?.action };
  }
  if (!("widget" in request)) return { type: "text", ...request };
  const title = conversation?.widgets.find(({ id }) => id === request.widget)?.title ?? "";
  if ("text" in request) return { type: "widget_prompt", title, ...request };
  if ("errors" in request) return { type: "fix", title, ...request };
  return { type: "widget_data", title, ...request };
}
