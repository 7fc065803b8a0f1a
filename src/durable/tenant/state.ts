import { type Allowance, DEFAULT_ALLOWANCE } from "../../protocol/allowance.ts";
import type { OidcRequest } from "../../protocol/oidc.ts";
import type { Tenant, TenantRequest } from "../../protocol/tenant.ts";
import type { TenantSettings } from "../../protocol/tenant-settings.ts";
import type { Env } from "../env.ts";
import { LEDGER_TABLES, Ledger } from "../ledger/ledger.ts";
import { dayOf } from "../ledger/periods.ts";
import { migrate } from "../migrations.ts";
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

/** The parts of a tenant that exists. */
export class TenantState {
  readonly env: Env;
  readonly storage: DurableObjectStorage;
  readonly members: Members;
  readonly keys: Keys;
  readonly revocations: Revocations;
  readonly audit: Audit;
  readonly links: TenantLinks;
  /** Orders the writes of the links' policy. */
  readonly publishing = new Queue();
  readonly ledger: Ledger;
  #about: About;

  static open(storage: DurableObjectStorage, env: Env): TenantState | undefined {
    const about = storage.kv.get<About>("about");
    return about && new TenantState(storage, env, about);
  }

  static create(
    storage: DurableObjectStorage,
    env: Env,
    { id, name, ...allowance }: TenantRequest & { id: string },
  ): TenantState {
    const about: About = {
      id,
      createdAt: Date.now(),
      status: "active",
      settings: { ...DEFAULT_SETTINGS, name },
      allowance: { ...DEFAULT_ALLOWANCE, ...allowance },
    };
    storage.kv.put("about", about);
    return new TenantState(storage, env, about);
  }

  private constructor(storage: DurableObjectStorage, env: Env, about: About) {
    migrate(storage, MIGRATIONS);
    this.env = env;
    this.storage = storage;
    this.#about = about;
    this.members = new Members(storage.sql);
    this.keys = new Keys(storage.sql);
    this.revocations = new Revocations(storage.sql);
    this.audit = new Audit(storage.sql);
    this.links = new TenantLinks(storage.sql);
    this.ledger = new Ledger(storage, () => this.#about.allowance);
  }

  get about(): About {
    return this.#about;
  }

  get isDeleting(): boolean {
    return this.#about.status === "deleting";
  }

  get summary(): Tenant {
    const { id, createdAt, status, settings, allowance } = this.#about;
    const suspended = status !== "active";
    const spentMicros = this.ledger.book.spentInMonthOf(dayOf(Date.now()));
    return { id, name: settings.name, createdAt, suspended, spentMicros, ...allowance };
  }

  get policy(): Policy {
    const { status, settings, allowance } = this.#about;
    return {
      ...settings,
      ...allowance,
      suspended: status !== "active",
      admins: this.members.admins(),
      keys: this.keys.byDigest(),
      revoked: this.revocations.current(),
    };
  }

  update(change: Partial<About>): void {
    this.#about = { ...this.#about, ...change };
    this.storage.kv.put("about", this.#about);
  }
}
