import { type LinkPolicy, linkPolicyKey } from "../share/published.ts";
import type { TenantState } from "./state.ts";

const PUBLISHED = "linkPolicy";

/**
 * Viewing a link wakes no object, so the tenant copies to R2 what binds its links. A tenant that
 * is being deleted takes it away, which closes them all at once.
 */
export function publishLinkPolicy(state: TenantState): Promise<void> {
  const { env, storage } = state;
  return state.publishing.run(async () => {
    const { id, status, settings } = state.about;
    if (status === "deleting") return env.WIDGETS.delete(linkPolicyKey(id));
    const { sharing, cdn, mode } = settings;
    const policy: LinkPolicy = { open: status === "active" && sharing, cdn, mode };
    const json = JSON.stringify(policy);
    if (json === storage.kv.get(PUBLISHED)) return;
    storage.kv.delete(PUBLISHED);
    await env.WIDGETS.put(linkPolicyKey(id), json);
    storage.kv.put(PUBLISHED, json);
  });
}
