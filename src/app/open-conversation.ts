import { computed, effect, signal } from "@preact/signals";
import { LiveConversation, type LiveState } from "../client/live-conversation.ts";
import { list, refreshList } from "./conversation-list.ts";
import { pickedModel } from "./model-picker.tsx";
import { conversationAt, conversationPath, route } from "./router.tsx";
import { api } from "./services.ts";
import { store } from "./session.ts";

/** The open conversation, and any that the reader left with messages still to deliver. */
let kept: LiveConversation[] = [];

function conversationWith(id: string | undefined): LiveConversation {
  const isWanted = ({ state }: LiveConversation) => state.id === id;
  const wanted =
    kept.find(isWanted) ??
    new LiveConversation(api, { id, store, reports: true, model: () => pickedModel.peek() });
  kept = [wanted, ...kept.filter((other) => other !== wanted && other.state.unsent.length > 0)];
  return wanted;
}

/** The conversation at the page's address, or a new one. */
export const live = computed(() => conversationWith(conversationAt(route.value.path)));

const openState = signal<LiveState>(live.peek().state);

export const openId = computed(() => openState.value.id);

/** Absent until the conversation has begun, and empty while it loads. */
export const openModel = computed(
  () => openId.value && (openState.value.conversation?.model ?? ""),
);

const listed = computed(() => list.value?.conversations.find(({ id }) => id === openId.value));

/** The list hears of a new name first, but may not reach as far back as this conversation. */
export const openTitle = computed(
  () => listed.value?.title || (openState.value.conversation?.title ?? ""),
);

effect(() => {
  openState.value = live.value.state;
  return live.value.subscribe((state, event) => {
    // The first message gave it an id. Only the address changes, unless the reader has left.
    if (state.id && !openId.peek() && location.pathname === "/") {
      history.replaceState(null, "", conversationPath(state.id));
    }
    openState.value = state;
    if (event && ["turn_start", "turn_end", "reset"].includes(event.type)) void refreshList();
  });
});
