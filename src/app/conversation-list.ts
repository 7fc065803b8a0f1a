import { signal } from "@preact/signals";
import { conversationKey } from "../client/device-store.ts";
import type { ConversationSummary } from "../protocol/conversation.ts";
import { isVitrineError } from "../protocol/errors.ts";
import type { ConversationPage } from "../protocol/requests.ts";
import { api } from "./services.ts";
import { store } from "./session.ts";

/** The pages loaded so far, as one. Absent until the first has loaded. */
export const list = signal<ConversationPage | undefined>(undefined);
export const listFailed = signal(false);

let work = Promise.resolve();

/** Changes take turns, so that a slow page cannot bring back a name or a row that has since gone. */
function inTurn(change: () => Promise<void>): Promise<void> {
  const result = work.then(change);
  work = result.catch(() => {});
  return result;
}

async function load(fetchList: () => Promise<ConversationPage>): Promise<void> {
  try {
    await inTurn(async () => {
      list.value = await fetchList();
    });
    listFailed.value = false;
  } catch {
    listFailed.value = true;
  }
}

function joined(first: ConversationSummary[], second: ConversationSummary[]) {
  const ids = new Set(first.map(({ id }) => id));
  return [...first, ...second.filter(({ id }) => !ids.has(id))];
}

/** Loads the first page afresh, and keeps the older ones that the reader has scrolled to. */
export function refreshList(): Promise<void> {
  return load(async () => {
    const page = await api.list();
    const known = list.peek();
    const boundary = known?.conversations.findIndex(
      ({ id }) => id === page.conversations.at(-1)?.id,
    );
    if (!known || !page.next || boundary === -1) return page;
    const older = known.conversations.slice(boundary);
    return { conversations: joined(page.conversations, older), next: known.next };
  });
}

export function extendList(): Promise<void> {
  return load(async () => {
    const known = list.peek() ?? { conversations: [] };
    if (!known.next) return known;
    const page = await api.list(known.next);
    return { conversations: joined(known.conversations, page.conversations), next: page.next };
  });
}

function editList(edit: (conversations: ConversationSummary[]) => ConversationSummary[]): void {
  const known = list.peek();
  if (known) list.value = { ...known, conversations: edit(known.conversations) };
}

export function renameConversation(id: string, title: string): Promise<void> {
  return inTurn(async () => {
    await api.rename(id, title);
    editList((all) => all.map((one) => (one.id === id ? { ...one, title } : one)));
  });
}

export function deleteConversation(id: string): Promise<void> {
  return inTurn(async () => {
    await api.delete(id).catch((error) => {
      if (!isVitrineError(error) || error.code !== "not_found") throw error;
    });
    store.removeAll(conversationKey(id));
    editList((all) => all.filter((one) => one.id !== id));
  });
}
