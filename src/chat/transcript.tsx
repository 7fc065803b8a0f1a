import { useMemo } from "preact/hooks";
import type { LiveState } from "../client/live-conversation.ts";
import { isRunning } from "../client/reduce-conversation.ts";
import type { Failure, Turn } from "../protocol/conversation.ts";
import { NearbyProvider } from "./card/nearby.tsx";
import { useChat } from "./context.ts";
import { IconButton } from "./controls/icon-button.tsx";
import { type Suggestion, Suggestions } from "./suggestions.tsx";
import { TurnView } from "./turn.tsx";
import { UnsentMessage } from "./unsent-message.tsx";
import { useFollow } from "./use-follow.ts";

export function Transcript({ suggestions }: { suggestions: Suggestion[] }) {
  const chat = useChat();
  const state = chat.state.value;
  const following = chat.following.value;
  const turns = state.conversation?.turns ?? [];
  const isEmpty = turns.length + state.unsent.length === 0;
  const scroller = useFollow(chat.following, isEmpty);
  const next = state.unsent.find(({ status }) => status !== "refused");
  const busy = isRunning(state.conversation) || state.offline;

  return (
    <>
      <section
        class="transcript"
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the conversation scrolls by keyboard
        tabIndex={0}
        ref={scroller}
        data-following={following}
      >
        <div class="turns">
          <NearbyProvider scroller={scroller}>
            {turns.map((turn) => (
              <Row key={turn.id} turn={turn} last={turn === turns.at(-1) && !next} />
            ))}
          </NearbyProvider>
          {state.unsent.map((message) => (
            <UnsentMessage key={message.key} message={message} waiting={busy || message !== next} />
          ))}
          {isEmpty && <Placeholder state={state} suggestions={suggestions} />}
        </div>
      </section>
      <div class="transcript-foot">
        <p class="visually-hidden" role="status">
          {ANNOUNCEMENTS[turns.at(-1)?.status ?? "error"]}
        </p>
        {!following && turns.length > 0 && (
          <IconButton
            class="jump"
            icon="down"
            label="Jump to the latest"
            onClick={() => {
              chat.following.value = true;
              chat.focusComposer();
            }}
          />
        )}
      </div>
    </>
  );
}

/** For screen readers, which would stutter on text as it streams. Other ends have a notice. */
const ANNOUNCEMENTS: Partial<Record<Turn["status"], string>> = {
  running: "Answering",
  done: "The answer is complete",
};

/** While one turn streams, the others are not rendered again. */
function Row({ turn, last }: { turn: Turn; last: boolean }) {
  return useMemo(() => <TurnView turn={turn} last={last} />, [turn, last]);
}

function Placeholder({ state, suggestions }: { state: LiveState; suggestions: Suggestion[] }) {
  if (state.failure) return <Unavailable failure={state.failure} />;
  if (state.id && !state.conversation) {
    return (
      <div class="skeleton" role="status" aria-label="Loading the conversation">
        <i /> <i /> <i /> <i />
      </div>
    );
  }
  return (
    <div class="placeholder">
      <h2>What would you like to see?</h2>
      <p>Ask a question, and get an answer that you can use.</p>
      <Suggestions suggestions={suggestions} />
    </div>
  );
}

function Unavailable({ failure }: { failure: Failure }) {
  const missing = failure.code === "not_found";
  return (
    <div class="placeholder" role="alert">
      <h2>{missing ? "This conversation is not here" : "This conversation could not be opened"}</h2>
      <p>{missing ? "It may have been deleted, or its address is incomplete." : failure.message}</p>
    </div>
  );
}
