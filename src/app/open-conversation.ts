import { computed, effect, signal } from "@preact/signals";
import { LiveConversation } from "../client/live-conversation.ts";
import { list, refreshList } from "./conversation-list.ts";
import { conversationAt, conversationPath, route } from "./router.tsx";
import { api, store } from "./services.ts";

/** Conversations that the reader left while they had messages to deliver. They go on doing so. */
const delivering = new Map<string, LiveConversation>();

/** The conversation at the page's address, or a new one. */
export const live = computed(() => {
  const id = conversationAt(route.value.path);
  return (id && delivering.get(id)) || new LiveConversation(api, { id, store, reports: true });
});

export const openId = signal<string | undefined>(undefined);

const loadedTitle = signal("");

/** The list hears of a new name first, but may not reach as far back as this conversation. */
export const openTitle = computed(
  () => list.value?.conversations.find(({ id }) => id === openId.value)?.title || loadedTitle.value,
);

effect(() => {
  const open = live.value;
  openId.value = open.state.id;
  loadedTitle.value = open.state.conversation?.title ?? "";

  const unsubscribe = open.subscribe(({ id, conversation }, event) => {
    // The first message gave it an id. Only the address changes: the view stays as it is.
    if (id && !openId.peek()) history.replaceState(null, "", conversationPath(id));
    openId.value = id;
    loadedTitle.value = conversation?.title ?? "";
    if (event && ["turn_start", "turn_end", "reset"].includes(event.type)) void refreshList();
  });

  return () => {
    unsubscribe();
    const { id, unsent } = open.state;
    if (id && unsent.length > 0) delivering.set(id, open);
    else if (id) delivering.delete(id);
  };
});
