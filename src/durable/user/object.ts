import { DurableObject } from "cloudflare:workers";
import type { Admission } from "../../agent/host.ts";
import type { ConversationSummary } from "../../protocol/conversation.ts";
import { notFound } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { ConversationPage } from "../../protocol/requests.ts";
import type { Share, ShareChange, SharePage, ShareRequest } from "../../protocol/shares.ts";
import { conversationOf, type Principal, tenantOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { storageIsFull } from "../ledger/refusals.ts";
import { migrate } from "../migrations.ts";
import type { PinnedModel } from "../models.ts";
import { Queue } from "../queue.ts";
import { settingsOf } from "../settings.ts";
import { STORED_BYTES_TABLE, StoredBytes } from "../stored-bytes.ts";
import type { Revocation } from "../tenant/link-changes.ts";
import { notAccepted, policyOf } from "../tenant/policy.ts";
import { Breaker } from "./breaker.ts";
import { CONVERSATION_LIST_TABLES, ConversationList } from "./conversation-list.ts";
import { LINK_LIST_TABLE, LinkList, type LinkQuery } from "./link-list.ts";
import { changeLink, createLink, type LinkOwner, revokeLink, revokeLinksOf } from "./links.ts";

const MIGRATIONS = [CONVERSATION_LIST_TABLES + STORED_BYTES_TABLE + LINK_LIST_TABLE];

/** A conversation counts as at least this, since even its empty tables take room. */
const CONVERSATION_BYTES = 128 * 1024;

/** One for each user of a tenant. Conversations begin and end here, so none is ever unlisted. */
export class UserObject extends DurableObject<Env> {
  /** How often `erase` was called, so that a request can tell if that happened while it waited. */
  #erasures = 0;
  readonly #stored = new StoredBytes(this.ctx.storage.sql, CONVERSATION_BYTES);
  readonly #links = new LinkList(this.ctx.storage.sql);
  /** One change of a link at a time, so that none can bring back a link that was revoked. */
  readonly #linkChanges = new Queue();
  readonly #keyedCreations = new Queue();

  async createConversation(owner: Principal, model: PinnedModel): Promise<ConversationSummary> {
    const { userStoredBytes } = await policyOf(this.env, owner.tenant);
    if (this.#owner && this.#stored.total >= userStoredBytes) throw storageIsFull("Your");
    if (!this.#owner || this.ctx.storage.kv.get("erasing")) await this.#enrol(owner);
    const summary = { id: newId(), title: "", updatedAt: Date.now() };
    this.#conversations.add(summary);
    this.#stored.set(summary.id, CONVERSATION_BYTES);
    await conversationOf(this.env, owner, summary.id).create(owner, summary, model);
    if (this.#conversations.has(summary.id)) return summary;
    // The user was deleted meanwhile, and perhaps before there was anything here to delete.
    await conversationOf(this.env, owner, summary.id).destroy();
    throw notAccepted();
  }

  /** However many tabs or tries come with one key and model, they get one conversation. */
  createOnce(owner: Principal, model: PinnedModel, key: string): Promise<ConversationSummary> {
    const request = `${model.id} ${key}`;
    return this.#keyedCreations.run(async () => {
      const begun = this.#owner && this.#conversations.begunWith(request);
      if (begun) return begun;
      const summary = await this.createConversation(owner, model);
      this.#conversations.noteKey(summary.id, request);
      return summary;
    });
  }

  listConversations(cursor?: string): ConversationPage {
    return this.#owner ? this.#conversations.page(cursor) : { conversations: [] };
  }

  /** Up to two conversations with this very title. */
  titled(title: string): string[] {
    return this.#owner ? this.#conversations.titled(title) : [];
  }

  conversationIds(): string[] {
    return this.#owner ? this.#conversations.ids() : [];
  }

  updateConversation(summary: ConversationSummary): void {
    if (this.#owner) this.#conversations.update(summary);
  }

  /** Takes a conversation's size, and gives the user's total. */
  noteStored(id: string, bytes: number): number {
    if (!this.#owner || !this.#conversations.has(id)) return 0;
    this.#stored.set(id, bytes);
    return this.#stored.total;
  }

  admitTurn(model: string): Admission {
    const pauseMs = settingsOf(this.env).BREAKER_PAUSE_SECONDS * 1000;
    return new Breaker(this.ctx.storage.kv, model).admit(pauseMs);
  }

  noteFailedTurn(model: string, cause: string): void {
    if (this.#owner) new Breaker(this.ctx.storage.kv, model).fail(cause);
  }

  closeBreaker(model: string): void {
    new Breaker(this.ctx.storage.kv, model).close();
  }

  listLinks(query: LinkQuery): SharePage {
    return this.#owner ? this.#links.page(query) : { shares: [] };
  }

  link(id: string): Share {
    return this.#linkOwner("link").links.get(id);
  }

  createLink(request: ShareRequest, origin: string): Promise<Share> {
    return this.#linkChanges.run(() => {
      const by = this.#linkOwner("conversation");
      if (!this.#conversations.has(request.conversation)) throw notFound("conversation");
      return createLink(by, request, origin);
    });
  }

  changeLink(id: string, change: ShareChange): Promise<Share> {
    return this.#linkChanges.run(() => changeLink(this.#linkOwner("link"), id, change));
  }

  revokeLink(id: string, revocation: Revocation): Promise<void> {
    return this.#linkChanges.run(() =>
      revokeLink(this.#linkOwner("link"), this.link(id).id, revocation),
    );
  }

  async deleteConversation(owner: Principal, id: string): Promise<void> {
    if (!this.#owner || !this.#conversations.markDeleting(id)) throw notFound("conversation");
    await this.ctx.storage.setAlarm(Date.now() + LIMITS.resumeDeletionMs);
    await this.#destroy(owner, id);
  }

  /** Has the alarm delete the conversations that were last used before a time. */
  async expire(before: number): Promise<void> {
    if (this.#owner && this.#conversations.markUnusedSince(before)) {
      await this.ctx.storage.setAlarm(Date.now());
    }
  }

  /** Deletes a share of all that the user has, and returns whether that was the last of it. */
  async erase(): Promise<boolean> {
    this.#erasures++;
    if (!this.#owner) return true;
    this.ctx.storage.kv.put("erasing", true);
    this.#conversations.markUnusedSince(Number.MAX_SAFE_INTEGER);
    const finished = await this.#destroySome();
    // With the mark gone, another call finished first, and the user may have begun anew since.
    if (finished && this.ctx.storage.kv.get("erasing")) await this.ctx.storage.deleteAll();
    return finished;
  }

  override async alarm(): Promise<void> {
    await this.#destroySome();
  }

  get #owner(): Principal | undefined {
    return this.ctx.storage.kv.get<Principal>("owner");
  }

  /** The tables are made on use, so that a user who is deleted stays without any. */
  get #conversations(): ConversationList {
    migrate(this.ctx.storage, MIGRATIONS);
    return new ConversationList(this.ctx.storage.sql);
  }

  /** With no owner there are no tables, and so no such `thing`. */
  #linkOwner(thing: string): LinkOwner {
    const owner = this.#owner;
    if (!owner) throw notFound(thing);
    return { env: this.env, owner, links: this.#links, stored: this.#stored };
  }

  /** A cached policy may still let a deleted user in, and what they made would never be deleted. */
  async #enrol({ tenant, user }: Principal): Promise<void> {
    const erasures = this.#erasures;
    const isMember = await tenantOf(this.env, tenant).hasUser(user);
    if (!isMember || this.#erasures !== erasures) throw notAccepted();
    this.ctx.storage.kv.put("owner", { tenant, user });
    migrate(this.ctx.storage, MIGRATIONS);
  }

  /** Returns whether none is left to delete. */
  async #destroySome(): Promise<boolean> {
    const owner = this.#owner;
    const doomed = owner ? this.#conversations.deleting() : [];
    if (!owner || doomed.length === 0) return true;
    // The platform gives up on an alarm that keeps failing, so the next is set before the work.
    await this.ctx.storage.setAlarm(Date.now() + LIMITS.resumeDeletionMs);
    await Promise.all(doomed.map((id) => this.#destroy(owner, id)));
    if (!this.#owner || this.#conversations.deleting().length === 0) return true;
    await this.ctx.storage.setAlarm(Date.now());
    return false;
  }

  /** Retention and the deletion of a user or a tenant all come down to this. It may run again. */
  async #destroy(owner: Principal, id: string): Promise<void> {
    await this.#linkChanges.run(async () => {
      if (this.#owner) await revokeLinksOf(this.#linkOwner("link"), id);
    });
    await conversationOf(this.env, owner, id).destroy();
    if (!this.#owner) return;
    this.#stored.set(id, 0);
    await tenantOf(this.env, owner.tenant).noteStored(owner.user, this.#stored.total);
    if (this.#owner) this.#conversations.remove(id);
  }
}
