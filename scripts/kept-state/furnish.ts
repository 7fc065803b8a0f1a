import { createApi } from "../../src/client/api.ts";
import type { TurnAnswer } from "../../src/protocol/conversation.ts";
import { newId } from "../../src/protocol/ids.ts";
import { Invitation } from "../../src/protocol/members.ts";
import type { Share } from "../../src/protocol/shares.ts";
import { NewTenant } from "../../src/protocol/tenant.ts";
import {
  call,
  type Part,
  renderComponent,
  showWidget,
  text,
  thinking,
} from "../scripted-model/reply.ts";
import type { ScratchService } from "../server/scratch.ts";
import { type Reading, take } from "./readings.ts";

const SALES = "region,day,units\nNorth,2026-03-01,3\nSouth,2026-03-02,4\nNorth,2026-04-01,5\n";
const QUERIES = {
  totals: { table: "sales", groupBy: ["region"], measures: [{ op: "sum", column: "units" }] },
};
const CODE = `<script type="text/queries">${JSON.stringify(QUERIES)}</script>
<h2>Units 雪</h2><v-table query="totals"></v-table>`;

/** Makes a tenant with one of each kind of stored thing, and says how to read them all back. */
export async function furnishTenant(service: ScratchService, adminToken: string) {
  const as = (token?: string) =>
    createApi({ baseUrl: service.url, token: token ? () => token : undefined });
  const post = (path: string, body: unknown) => api.json("POST", path, { body });
  const body = { name: "Acme", monthlyBudgetUsd: 123 };
  const { apiKey } = NewTenant.parse(await as(adminToken).json("POST", "/admin/tenants", { body }));
  const api = as(apiKey);
  const day = new Date().toISOString().slice(0, 10);

  await api.request("PATCH", "/tenant/settings", { body: { instructions: "Be brief." } });
  await post("/tenant/keys", { name: "Second key" });
  const { url } = Invitation.parse(await post("/tenant/invitations", { user: "member" }));
  await as().request("POST", "/auth/join", { body: { token: new URL(url).hash.slice(1) } });

  const { id, model } = await api.create();
  const at = `/conversations/${id}`;
  function ask(question: string, ...reply: Part[]): Promise<TurnAnswer> {
    service.model.enqueue([thinking("A plan."), text("Here."), ...reply], [text("Done.")]);
    const headers = { Accept: "application/json" };
    return api.json("POST", `${at}/turns`, { body: { text: question }, headers });
  }
  const form = new FormData();
  form.set("file", new File([SALES], "sales.csv"));
  await post(`${at}/files`, form);
  await ask("Show units", showWidget("Units", CODE));
  await ask("Edit it", call("edit_widget", { title: "Units", edits: [{ old: "雪", new: "🍋" }] }));
  await ask("Chart it", renderComponent("bar_chart", { labels: ["a", "b"], values: [1, 2] }));
  // The conversation has pinned its prompt, so this is only for later ones.
  await api.request("PATCH", "/tenant/settings", { body: { instructions: "Be thorough." } });

  const widget = (await api.read(id)).widgets[0]?.id ?? "";
  await api.storage(id, widget, { op: "set", scope: "shared", key: "note", value: { a: [1] } });
  const link = (await post("/shares", { conversation: id, widget, includeState: true })) as Share;
  await post("/shares", { conversation: id, turn: 3 });
  const viewer = { "Vitrine-Viewer": newId() };
  const asViewer = (body: object, headers = viewer, route = "storage"): Reading => ({
    path: `/s/${link.id}/${route}`,
    headers,
    body,
  });
  const vote = { op: "set", scope: "tally", key: "lunch", value: "soup" };
  await take(service.url, asViewer(vote));
  await take(service.url, asViewer({ ...vote, value: "rice" }, { "Vitrine-Viewer": newId() }));
  await take(service.url, asViewer({ ...vote, scope: "personal" }));

  const asOwner = (path: string, body?: object): Reading => ({
    path: `/v1${path}`,
    headers: { Authorization: `Bearer ${apiKey}` },
    body,
  });
  const readings = [
    ...["settings", "members", "keys", "audit", "shares", `usage?from=${day}&to=${day}`].map(
      (part) => asOwner(`/tenant/${part}`),
    ),
    ...["/conversations", at, `${at}/files`, "/shares", `/shares/${link.id}/results`].map((path) =>
      asOwner(path),
    ),
    ...[1, 2].map((version) => asOwner(`${at}/widgets/${widget}?version=${version}`)),
    asOwner(`${at}/widgets/${widget}/storage`, { op: "entries", scope: "shared" }),
    asOwner(`${at}/widgets/${widget}/queries?version=2`, { name: "totals" }),
    asViewer({ op: "get", scope: "tally", key: "lunch" }),
    asViewer({ op: "get", scope: "personal", key: "lunch" }),
    asViewer({ op: "get", scope: "shared", key: "note" }),
    asViewer({ name: "totals" }, viewer, "queries"),
  ];
  const { system } = service.model.requests.at(-1) as { system: unknown };
  return { readings, model, resumable: { apiKey, conversation: id, link: link.id, system } };
}
