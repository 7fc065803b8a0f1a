import { DurableObject } from "cloudflare:workers";
import type { AuditPage } from "../../protocol/audit.ts";
import type { Key, KeyRequest, NewKey } from "../../protocol/credentials.ts";
import { notFound } from "../../protocol/errors.ts";
import {
  type InvitationPreview,
  type InvitationRequest,
  type MemberPage,
  OPERATOR,
  type Role,
  SERVICE_USER,
} from "../../protocol/members.ts";
import type { OidcRequest } from "../../protocol/oidc.ts";
import type { TenantShare, TenantSharePage } from "../../protocol/shares.ts";
import type { UsageReport } from "../../protocol/spending.ts";
import {
  LOCAL,
  type Tenant,
  type TenantChange,
  type TenantRequest,
} from "../../protocol/tenant.ts";
import type { SettingsChange, TenantSettings } from "../../protocol/tenant-settings.ts";
import type { Env } from "../env.ts";
import type { Bid, Grant, Statement } from "../ledger/terms.ts";
import type { Range, UsageRow } from "../ledger/usage-book.ts";
import { createState, openState } from "../object-state.ts";
import { changeSettings, changeTenant, createKey, revokeKey, setOidc, setRole } from "./changes.ts";
import { leaveToAlarm, removeMember, tidy } from "./erasure.ts";
import { addLink, type Revocation, removeLink } from "./link-changes.ts";
import { prepareLocal } from "./local.ts";
import type { Membership } from "./members.ts";
import type { Policy } from "./policy.ts";
import {
  type IssuedInvitation,
  invitationIsDead,
  invite,
  previewInvitation,
  signInByInvitation,
  signInByOidc,
  signOut,
  withdrawInvitation,
} from "./sign-in.ts";
import { newTenant, TenantState } from "./state.ts";

/**
 * One for each tenant. It is only the door to its state: the work is done in the modules beside it.
 * An `actor` is whoever the audit log names for a change.
 */
export class TenantObject extends DurableObject<Env> {
  #state = openState(TenantState, this.ctx.storage, this.env);

  // The operator

  create(id: string, request: TenantRequest): NewKey {
    this.#state = createState(TenantState, this.ctx.storage, this.env, newTenant(id, request));
    this.#state.audit.record(OPERATOR, "tenant.created");
    return this.createKey(OPERATOR, { name: "First key" });
  }

  ensureLocal(): void {
    const about = newTenant(LOCAL, { name: "Vitrine" });
    this.#state ??= createState(TenantState, this.ctx.storage, this.env, about);
    prepareLocal(this.#existing);
  }

  summary(): Tenant | undefined {
    return this.#live?.summary;
  }

  change(change: TenantChange): Promise<Tenant> {
    return changeTenant(this.#existing, change);
  }

  /** Returns whether all is gone already. If not, the alarm goes on with it. */
  destroy(): Promise<boolean> {
    if (!this.#state) throw notFound("tenant");
    this.#state.update({ status: "deleting" });
    this.#state.members.markAllLeaving();
    return this.#tidy().catch(leaveToAlarm);
  }

  // Settings

  policy(): Policy | undefined {
    return this.#live?.policy;
  }

  settings(): TenantSettings {
    return this.#existing.about.settings;
  }

  changeSettings(actor: string, change: SettingsChange): Promise<TenantSettings> {
    return changeSettings(this.#existing, actor, change);
  }

  oidc(): OidcRequest | undefined {
    return this.#live?.about.oidc;
  }

  setOidc(actor: string, oidc: OidcRequest | undefined): void {
    setOidc(this.#existing, actor, oidc);
  }

  // Keys

  keys(): Key[] {
    return this.#existing.keys.all();
  }

  createKey(actor: string, request: KeyRequest): NewKey {
    return createKey(this.#existing, actor, request);
  }

  revokeKey(actor: string, id: string): void {
    revokeKey(this.#existing, actor, id);
  }

  // Members

  members(cursor?: string, search?: string): MemberPage {
    return this.#existing.members.page(cursor, search);
  }

  hasUser(user: string): boolean {
    return Boolean(this.#live && (user === SERVICE_USER || this.#live.members.find(user)));
  }

  admit(user: string): Membership {
    return this.#existing.members.admit(user);
  }

  setRole(actor: string, user: string, role: Role): void {
    setRole(this.#existing, actor, user, role);
  }

  removeMember(actor: string, user: string): Promise<boolean> {
    return removeMember(this.#existing, actor, user);
  }

  // Signing in

  invite(actor: string, request: InvitationRequest): IssuedInvitation {
    return invite(this.#existing, actor, request);
  }

  withdrawInvitation(actor: string, user: string): void {
    withdrawInvitation(this.#existing, actor, user);
  }

  previewInvitation(secret: string): InvitationPreview {
    return previewInvitation(this.#inviting, secret);
  }

  acceptInvitation(secret: string): Membership {
    return signInByInvitation(this.#inviting, secret);
  }

  acceptOidcUser(user: string, mayJoin: boolean): Membership {
    return signInByOidc(this.#existing, user, mayJoin);
  }

  signOut(user: string, session: string): void {
    if (this.#live) signOut(this.#live, user, session);
  }

  // The ledger

  reserve(statement: Statement, bid: Bid): Promise<Grant> {
    return this.#existing.ledger.reserve(statement, bid);
  }

  closeTurn(statement: Statement): void {
    this.#live?.ledger.close(statement);
  }

  noteStored(user: string, bytes: number): void {
    if (this.hasUser(user)) this.#existing.ledger.stored.set(user, bytes);
  }

  usage(range: Range): UsageReport {
    return this.#existing.ledger.usage(range);
  }

  usageRows(after: UsageRow | undefined, range: Range, most: number): UsageRow[] {
    return this.#existing.ledger.book.rows(after, range, most);
  }

  // Links

  links(before?: number): TenantSharePage {
    return this.#existing.links.page(before);
  }

  ownerOfLink(id: string): string {
    return this.#existing.links.ownerOf(id);
  }

  addLink(link: TenantShare): Promise<void> {
    return addLink(this.#existing, link);
  }

  retitleLink(id: string, title: string): void {
    this.#live?.links.retitle(id, title);
  }

  removeLink(id: string, revocation?: Revocation): void {
    if (this.#live) removeLink(this.#live, id, revocation);
  }

  // The audit log

  audit(before?: number): AuditPage {
    return this.#existing.audit.page(before);
  }

  noteExport(actor: string, user: string): void {
    if (!this.hasUser(user)) throw notFound("member");
    this.#existing.audit.record(actor, "member.exported", user);
  }

  override async alarm(): Promise<void> {
    await this.#tidy();
  }

  async #tidy(): Promise<boolean> {
    if (!this.#state) return true;
    return tidy(this.#state, () => {
      this.#state = undefined;
    });
  }

  get #live(): TenantState | undefined {
    return this.#state?.isDeleting ? undefined : this.#state;
  }

  /** Whoever holds an invitation is not told whether its tenant exists. */
  get #inviting(): TenantState {
    if (!this.#live) throw invitationIsDead();
    return this.#live;
  }

  get #existing(): TenantState {
    if (!this.#live) throw notFound("tenant");
    return this.#live;
  }
}
