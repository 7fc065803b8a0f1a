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
import { changeSettings, changeTenant } from "./changes.ts";
import { leaveToAlarm, removeMember, tidy } from "./erasure.ts";
import { publishLinkPolicy } from "./link-policy.ts";
import { linkHint } from "./links.ts";
import { prepareLocal } from "./local.ts";
import type { Membership } from "./members.ts";
import type { Policy } from "./policy.ts";
import { type IssuedInvitation, invite, invitedMember, signIn, signInByOidc } from "./sign-in.ts";
import { TenantState } from "./state.ts";

/** One for each tenant. An `actor` is whoever the audit log names for a change. */
export class TenantObject extends DurableObject<Env> {
  #state = TenantState.open(this.ctx.storage, this.env);

  // The operator

  create(id: string, request: TenantRequest): NewKey {
    this.#state = TenantState.create(this.ctx.storage, this.env, { ...request, id });
    this.#state.audit.record(OPERATOR, "tenant.created");
    return this.createKey(OPERATOR, { name: "First key" });
  }

  ensureLocal(): void {
    this.#state ??= TenantState.create(this.ctx.storage, this.env, { id: LOCAL, name: "Vitrine" });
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
    this.#existing.update({ oidc });
    this.#existing.audit.record(actor, oidc ? "oidc.set" : "oidc.removed", oidc?.issuer);
  }

  // Keys

  keys(): Key[] {
    return this.#existing.keys.all();
  }

  createKey(actor: string, request: KeyRequest): NewKey {
    const { about, keys, members, audit } = this.#existing;
    if (request.user) members.admit(request.user);
    const key = keys.create(about.id, request);
    audit.record(
      actor,
      "key.created",
      `${key.name} (${key.id})${key.user ? ` for ${key.user}` : ""}`,
    );
    return key;
  }

  revokeKey(actor: string, id: string): void {
    const { keys, revocations, audit } = this.#existing;
    audit.record(actor, "key.revoked", `${keys.remove(id)} (${id})`);
    revocations.add(id);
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
    const { members, audit } = this.#existing;
    members.setRole(members.get(user).user, role);
    audit.record(actor, "member.role_changed", `${user} to ${role}`);
  }

  removeMember(actor: string, user: string): Promise<boolean> {
    return removeMember(this.#existing, actor, user);
  }

  // Signing in

  invite(actor: string, request: InvitationRequest): IssuedInvitation {
    return invite(this.#existing, actor, request);
  }

  withdrawInvitation(actor: string, user: string): void {
    const { members, audit } = this.#existing;
    members.setInvitation(members.get(user).user, null);
    audit.record(actor, "member.invitation_withdrawn", user);
  }

  previewInvitation(secret: string): InvitationPreview {
    const { user, role } = invitedMember(this.#live, secret);
    return { tenant: this.#existing.about.settings.name, user, role };
  }

  acceptInvitation(secret: string): Membership {
    const member = invitedMember(this.#live, secret);
    return signIn(this.#existing, member, "invitation");
  }

  acceptOidcUser(user: string, mayJoin: boolean): Membership {
    return signInByOidc(this.#existing, user, mayJoin);
  }

  signOut(user: string, session: string): void {
    if (this.#live?.revocations.add(session)) this.record(user, "member.signed_out");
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
    this.#existing.links.add(link);
    this.record(link.user, "link.created", linkHint(link.id));
    return publishLinkPolicy(this.#existing);
  }

  removeLink(id: string, actor?: string): void {
    this.#live?.links.remove(id);
    if (actor) this.#live?.audit.record(actor, "link.revoked", linkHint(id));
  }

  // The audit log

  audit(before?: number): AuditPage {
    return this.#existing.audit.page(before);
  }

  record(actor: string, action: string, detail?: string): void {
    this.#existing.audit.record(actor, action, detail);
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

  get #existing(): TenantState {
    if (!this.#live) throw notFound("tenant");
    return this.#live;
  }
}
