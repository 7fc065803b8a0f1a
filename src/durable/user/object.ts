import { DurableObject } from "cloudflare:workers";
import type { Admission } from "../../agent/host.ts";
import type { ConversationSummary } from "../../protocol/conversation.ts";
import { notFound } from "../../protocol/errors.ts";
import { newId } from "../../protocol/ids.ts";
import type { ConversationPage } from "../../protocol/requests.ts";
import type { Share, ShareChange, SharePage, ShareRequest } from "../../protocol/shares.ts";
import { conversationOf, type Principal, tenantOf } from "../addresses.ts";
import type { Env } from "../env.ts";
import { storageIsFull } from "../ledger/refusals.ts";
import type { PinnedModel } from "../models.ts";
import { Queue } from "../queue.ts";
import { settingsOf } from "../settings.ts";
import type { Revocation } from "../tenant/link-changes.ts";
import { notAccepted, policyOf } from "../tenant/policy.ts";
import { Breaker } from "./breaker.ts";
import { deleteConversation, deleteSome } from "./deletion.ts";
import type { LinkQuery } from "./link-list.ts";
import { changeLink, createLink, revokeLink } from "./links.ts";
import { CONVERSATION_BYTES, UserState } from "./state.ts";

/** One for each user of a tenant. Conversations begin and end here, so none is ever unlisted. */
export class UserObject extends DurableObject<Env> {
  #state: UserState | undefined;
  /** How often `erase` was called, so that a request can tell if that happened while it waited. */
  #erasures = 0;
  readonly #keyedCreations = new Queue();

  constructor(ctx: DurableObjectState, env: Env) {
    super(ctx, env);
    const owner = ctx.storage.kv.get<Principal>("owner");
    this.#state = owner && new UserState(ctx.storage, env, owner);
  }

  // Conversations

  async createConversation(owner: Principal, model: PinnedModel): Promise<ConversationSummary> {
    const { userStoredBytes } = await policyOf(this.env, owner.tenant);
    const known = this.ctx.storage.kv.get("erasing") ? undefined : this.#state;
    const state = known ?? (await this.#enrol(owner));
    if (state.stored.total >= userStoredBytes) throw storageIsFull("Your");
    const summary = { id: newId(), title: "", updatedAt: Date.now() };
    state.conversations.add(summary);
    state.stored.set(summary.id, CONVERSATION_BYTES);
    await conversationOf(this.env, owner, summary.id).create(owner, summary, model);
    if (this.#state?.conversations.has(summary.id)) return summary;
    // The user was deleted meanwhile, and perhaps before there was anything here to delete.
    await conversationOf(this.env, owner, summary.id).destroy();
    throw notAccepted();
  }

  /** However many tabs or tries come with one key and model, they get one conversation. */
  createOnce(owner: Principal, model: PinnedModel, key: string): Promise<ConversationSummary> {
    const request = `${model.id} ${key}`;
    return this.#keyedCreations.run(async () => {
      const begun = this.#state?.conversations.begunWith(request);
      if (begun) return begun;
      const summary = await this.createConversation(owner, model);
      this.#state?.conversations.noteKey(summary.id, request);
      return summary;
    });
  }

  listConversations(cursor?: string): ConversationPage {
    return this.#state?.conversations.page(cursor) ?? { conversations: [] };
  }

  /** Up to two conversations with this very title. */
  titled(title: string): string[] {
    return this.#state?.conversations.titled(title) ?? [];
  }

  conversationIds(): string[] {
    return this.#state?.conversations.ids() ?? [];
  }

  updateConversation(summary: ConversationSummary): void {
    this.#state?.conversations.update(summary);
  }

  /** Takes a conversation's size, and gives the user's total. */
  noteStored(id: string, bytes: number): number {
    if (!this.#state?.conversations.has(id)) return 0;
    this.#state.stored.set(id, bytes);
    return this.#state.stored.total;
  }

  // The breaker

  admitTurn(model: string): Admission {
    const pauseMs = settingsOf(this.env).BREAKER_PAUSE_SECONDS * 1000;
    return new Breaker(this.ctx.storage.kv, model).admit(pauseMs);
  }

  noteFailedTurn(model: string, cause: string): void {
    if (this.#state) new Breaker(this.ctx.storage.kv, model).fail(cause);
  }

  closeBreaker(model: string): void {
    new Breaker(this.ctx.storage.kv, model).close();
  }

  // Links

  listLinks(query: LinkQuery): SharePage {
    return this.#state?.links.page(query) ?? { shares: [] };
  }

  link(id: string): Share {
    return this.#holding("link").links.get(id);
  }

  createLink(request: ShareRequest, origin: string): Promise<Share> {
    return this.#inOrder("conversation", (state) => createLink(state, request, origin));
  }

  changeLink(id: string, change: ShareChange): Promise<Share> {
    return this.#inOrder("link", (state) => changeLink(state, id, change));
  }

  revokeLink(id: string, revocation: Revocation): Promise<void> {
    return this.#inOrder("link", (state) => revokeLink(state, state.links.get(id).id, revocation));
  }

  // Deletion

  deleteConversation(id: string): Promise<void> {
    return deleteConversation(this.#holding("conversation"), id);
  }

  /** Has the alarm delete the conversations that were last used before a time. */
  async expire(before: number): Promise<void> {
    if (this.#state?.conversations.markUnusedSince(before)) {
      await this.ctx.storage.setAlarm(Date.now());
    }
  }

  /** Deletes a part of all that the user has, and returns whether that was the last of it. */
  async erase(): Promise<boolean> {
    this.#erasures++;
    const state = this.#state;
    if (!state) return true;
    this.ctx.storage.kv.put("erasing", true);
    state.conversations.markUnusedSince(Number.MAX_SAFE_INTEGER);
    if (!(await deleteSome(state))) return false;
    // Another call may have finished first, and the user may have begun anew since.
    if (state.isGone) return true;
    state.isGone = true;
    this.#state = undefined;
    await this.ctx.storage.deleteAll();
    return true;
  }

  override async alarm(): Promise<void> {
    if (this.#state) await deleteSome(this.#state);
  }

  /** A user with no state has no such `thing`. */
  #holding(thing: string): UserState {
    if (!this.#state) throw notFound(thing);
    return this.#state;
  }

  #inOrder<Result>(thing: string, change: (state: UserState) => Promise<Result>): Promise<Result> {
    return this.#holding(thing).linkChanges.run(() => change(this.#holding(thing)));
  }

  /** A cached policy may still let a deleted user in, and what they made would never be deleted. */
  async #enrol({ tenant, user }: Principal): Promise<UserState> {
    const erasures = this.#erasures;
    const isMember = await tenantOf(this.env, tenant).hasUser(user);
    if (!isMember || this.#erasures !== erasures) throw notAccepted();
    this.ctx.storage.kv.put("owner", { tenant, user });
    this.#state ??= new UserState(this.ctx.storage, this.env, { tenant, user });
    return this.#state;
  }
}
