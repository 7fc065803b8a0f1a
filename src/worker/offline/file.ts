import page from "../../../dist/hosts/file.txt";
import { newId } from "../../protocol/ids.ts";
import type { OfflineWidget } from "../../protocol/offline.ts";
import { librarySources, selfContainedPage } from "../../protocol/widget-policy.ts";
import { conversationIn, viewerOf } from "../conversation-access.ts";
import type { AppContext } from "../router.ts";
import { firstViewOf } from "./first-view.ts";
import { librariesOf } from "./libraries.ts";

const SAVED_SCOPES = ["personal", "shared", "local"] as const;

/** One of the caller's widgets as a page that needs nothing else. */
export async function offlineFile(
  c: AppContext,
  request: { widget: string; version?: number; includeState?: boolean },
): Promise<{ title: string; html: string }> {
  const conversation = conversationIn(c);
  const { id, title, version, code } = await conversation.widget(
    request.widget,
    request.version,
    viewerOf(c),
  );
  const state: OfflineWidget["state"] = {};
  for (const scope of request.includeState ? SAVED_SCOPES : []) {
    state[scope] = (await conversation.callStorage(id, { op: "entries", scope })).entries;
  }
  const widget: OfflineWidget = {
    // A later export goes on with what an earlier one has kept, unless it brings state of its own.
    id: request.includeState ? newId() : id,
    title,
    code,
    brand: c.var.policy.brand ?? undefined,
    state,
    results: await firstViewOf({ code, state }, (call) => conversation.runQuery(id, version, call)),
    ...(await librariesOf(code, c.env.LIBRARIES)),
  };
  return { title, html: selfContainedPage(page, librarySources(undefined, false), widget) };
}
