import type { Unsent } from "../client/outbox.ts";
import type { Message, WidgetSummary } from "../protocol/conversation.ts";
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

  const takeBack = () => {
    live.withdraw(message);
    if (typed) draft.value = [typed, draft.value].filter(Boolean).join("\n\n");
    focusComposer();
  };

  return (
    <div class="unsent" data-status={held ? status : "sending"}>
      <MessageView message={asMessage(request, conversation?.widgets ?? [])} />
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

function asMessage(request: TurnRequest, widgets: WidgetSummary[]): Message {
  if ("retry" in request) return { type: "retry" };
  if (!("widget" in request)) return { type: "text", ...request };
  const title = widgets.find(({ id }) => id === request.widget)?.title ?? "";
  if ("text" in request) return { type: "widget_prompt", title, ...request };
  if ("errors" in request) return { type: "fix", title, ...request };
  return { type: "widget_data", title, ...request };
}
