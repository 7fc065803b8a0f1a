import { computed, effect, signal } from "@preact/signals";
import { LiveConversation } from "../client/live-conversation.ts";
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

export const openId = signal<string | undefined>(undefined);

export const openModel = signal("");

const loadedTitle = signal("");

/** The list hears of a new name first, but may not reach as far back as this conversation. */
export const openTitle = computed(
  () => list.value?.conversations.find(({ id }) => id === openId.value)?.title || loadedTitle.value,
);

effect(() => {
  const open = live.value;
  openId.value = open.state.id;
  openModel.value = open.state.conversation?.model ?? "";
  loadedTitle.value = open.state.conversation?.title ?? "";

  return open.subscribe(({ id, conversation }, event) => {
    // The first message gave it an id. Only the address changes: the view stays as it is.
    if (id && !openId.peek()) history.replaceState(null, "", conversationPath(id));
    openId.value = id;
    openModel.value = conversation?.model ?? "";
    loadedTitle.value = conversation?.title ?? "";
    if (event && ["turn_start", "turn_end", "reset"].includes(event.type)) void refreshList();
  });
});
