import { type Allowance, DEFAULT_ALLOWANCE } from "../../protocol/allowance.ts";
import type { OidcRequest } from "../../protocol/oidc.ts";
import type { Tenant, TenantRequest } from "../../protocol/tenant.ts";
import type { TenantSettings } from "../../protocol/tenant-settings.ts";
import type { Env } from "../env.ts";
import { LEDGER_TABLES, Ledger } from "../ledger/ledger.ts";
import { dayOf } from "../ledger/periods.ts";
import { ObjectState } from "../object-state.ts";
import { Queue } from "../queue.ts";
import { AUDIT_TABLE, Audit } from "./audit.ts";
import { KEYS_TABLE, Keys } from "./keys.ts";
import { TENANT_LINKS_TABLE, TenantLinks } from "./links.ts";
import { MEMBERS_TABLE, Members } from "./members.ts";
import type { Policy } from "./policy.ts";
import { REVOCATIONS_TABLE, Revocations } from "./revocations.ts";

const MIGRATIONS = [
  MEMBERS_TABLE + KEYS_TABLE + REVOCATIONS_TABLE + AUDIT_TABLE + LEDGER_TABLES + TENANT_LINKS_TABLE,
];

const DEFAULT_SETTINGS: Omit<TenantSettings, "name"> = {
  brand: null,
  instructions: "",
  models: null,
  mode: null,
  cdn: false,
  allowedOrigins: [],
  retentionDays: null,
  sharing: true,
  web: false,
};

interface About {
  id: string;
  createdAt: number;
  status: "active" | "suspended" | "deleting";
  settings: TenantSettings;
  allowance: Allowance;
  oidc?: OidcRequest;
}

export function newTenant(id: string, { name, ...allowance }: TenantRequest): About {
  return {
    id,
    createdAt: Date.now(),
    status: "active",
    settings: { ...DEFAULT_SETTINGS, name },
    allowance: { ...DEFAULT_ALLOWANCE, ...allowance },
  };
}

export class TenantState extends ObjectState<About> {
  readonly members = new Members(this.storage.sql);
  readonly keys = new Keys(this.storage.sql);
  readonly revocations = new Revocations(this.storage.sql);
  readonly audit = new Audit(this.storage.sql);
  readonly links = new TenantLinks(this.storage.sql);
  /** Orders the writes of the links' policy. */
  readonly publishing = new Queue();
  readonly ledger = new Ledger(this.storage, () => this.about.allowance);

  constructor(storage: DurableObjectStorage, env: Env) {
    super(storage, env, MIGRATIONS);
  }

  get isDeleting(): boolean {
    return this.about.status === "deleting";
  }

  get summary(): Tenant {
    const { id, createdAt, status, settings, allowance } = this.about;
    const suspended = status !== "active";
    const spentMicros = this.ledger.book.spentInMonthOf(dayOf(Date.now()));
    return { id, name: settings.name, createdAt, suspended, spentMicros, ...allowance };
  }

  get policy(): Policy {
    const { status, settings, allowance } = this.about;
    return {
      ...settings,
      ...allowance,
      suspended: status !== "active",
      admins: this.members.admins(),
      keys: this.keys.byDigest(),
      revoked: this.revocations.current(),
    };
  }
}
