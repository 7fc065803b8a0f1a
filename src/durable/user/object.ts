import { DurableObject } from "cloudflare:workers";
import type { ConversationSummary } from "../../protocol/conversation.ts";
import { notFound } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import type { ConversationPage } from "../../protocol/requests.ts";
import { conversationOf, type Principal } from "../addresses.ts";
import type { Env } from "../env.ts";
import { migrate } from "../migrations.ts";
import type { PinnedModel } from "../models.ts";
import { CONVERSATION_LIST_TABLES, ConversationList } from "./conversation-list.ts";

const MIGRATIONS = [CONVERSATION_LIST_TABLES];

const FINISH_DELETING_MS = 30_000;

/** One for each user of a tenant. Conversations begin and end here, so none is ever unlisted. */
export class UserObject extends DurableObject<Env> {
  readonly #conversations = new ConversationList(this.ctx.storage.sql);

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    migrate(ctx.storage, MIGRATIONS);
  }

  async createConversation(owner: Principal, model: PinnedModel): Promise<ConversationSummary> {
    const summary = { id: newId(), title: "", updatedAt: Date.now() };
    this.#conversations.add(summary);
    await conversationOf(this.env, owner, summary.id).create(owner, summary, model);
    return summary;
  }

  listConversations(cursor?: string): ConversationPage {
    return this.#conversations.page(cursor);
  }

  updateConversation(summary: ConversationSummary): void {
    this.#conversations.update(summary);
  }

  async deleteConversation(owner: Principal, id: string): Promise<void> {
    if (!this.#conversations.markDeleting(id)) throw notFound("conversation");
    // Should this be interrupted, the alarm finishes the job.
    this.ctx.storage.kv.put("owner", owner);
    await this.ctx.storage.setAlarm(Date.now() + FINISH_DELETING_MS);
    await this.#destroy(owner, id);
  }

  override async alarm(): Promise<void> {
    const owner = this.ctx.storage.kv.get<Principal>("owner");
    if (!owner) return;
    for (const id of this.#conversations.deleting()) await this.#destroy(owner, id);
  }

  async #destroy(owner: Principal, id: string): Promise<void> {
    await conversationOf(this.env, owner, id).destroy();
    this.#conversations.remove(id);
  }
}
