import type { Principal } from "../addresses.ts";
import type { Env } from "../env.ts";
import { migrate } from "../migrations.ts";
import { Queue } from "../queue.ts";
import { STORED_BYTES_TABLE, StoredBytes } from "../stored-bytes.ts";
import { CONVERSATION_LIST_TABLES, ConversationList } from "./conversation-list.ts";
import { LINK_LIST_TABLE, LINKS_BY_CONVERSATION, LinkList } from "./link-list.ts";

const MIGRATIONS = [
  CONVERSATION_LIST_TABLES + STORED_BYTES_TABLE + LINK_LIST_TABLE,
  LINKS_BY_CONVERSATION,
];

/** A conversation counts as at least this, since even its empty tables take room. */
export const CONVERSATION_BYTES = 128 * 1024;

/** The parts of a user who has begun a conversation. Until then, their object stores nothing. */
export class UserState {
  readonly env: Env;
  readonly storage: DurableObjectStorage;
  readonly owner: Principal;
  readonly conversations: ConversationList;
  readonly links: LinkList;
  readonly stored: StoredBytes;
  /** One change of a link at a time, so that none can bring back a link that was revoked. */
  readonly linkChanges = new Queue();
  /** The user has been erased, and these tables with them. It may happen at any `await`. */
  isGone = false;

  constructor(storage: DurableObjectStorage, env: Env, owner: Principal) {
    migrate(storage, MIGRATIONS);
    this.env = env;
    this.storage = storage;
    this.owner = owner;
    this.conversations = new ConversationList(storage.sql);
    this.links = new LinkList(storage.sql);
    this.stored = new StoredBytes(storage.sql, CONVERSATION_BYTES);
  }
}
