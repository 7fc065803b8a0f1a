import type { Conversation, WidgetVersion } from "../protocol/conversation.ts";
import type { QueryCall } from "../protocol/declared-queries.ts";
import type { QueryResult } from "../protocol/query.ts";
import type { ConversationPage, RenderReport, Session, TurnRequest } from "../protocol/requests.ts";
import type { StorageCall, StorageResult } from "../protocol/storage.ts";
import { type ApiOptions, createRequester, fetchInTime } from "./request.ts";

export interface StreamOptions {
  signal: AbortSignal;
  /** This subscriber renders widgets, so the server should wait for its reports. */
  reports: boolean;
}

export type Api = ReturnType<typeof createApi>;

/** One function for each route of the chat, and `request` and `json` for any other. */
export function createApi(options?: ApiOptions) {
  const { request, json } = createRequester(options);

  const at = (id: string) => `/conversations/${encodeURIComponent(id)}`;
  const atWidget = (id: string, widget: string) =>
    `${at(id)}/widgets/${encodeURIComponent(widget)}`;
  const param = (name: string, value: string | number | boolean | undefined) =>
    value ? `?${name}=${encodeURIComponent(value)}` : "";

  return {
    request,
    json,
    session: () => json<Session>("GET", "/session"),
    list: (cursor?: string) =>
      json<ConversationPage>("GET", `/conversations${param("cursor", cursor)}`),
    create: (model?: string, key?: string) =>
      json<Pick<Conversation, "id" | "model">>("POST", "/conversations", {
        body: { model },
        headers: key ? { "Idempotency-Key": key } : {},
        send: fetchInTime,
      }),
    read: (id: string, signal?: AbortSignal) =>
      json<Conversation>("GET", at(id), { signal, send: fetchInTime }),
    rename: (id: string, title: string) => request("PATCH", at(id), { body: { title } }),
    delete: (id: string) => request("DELETE", at(id)),

    startTurn: (id: string, body: TurnRequest, key: string, { signal, reports }: StreamOptions) =>
      request("POST", `${at(id)}/turns${param("reports", reports)}`, {
        body,
        headers: { "Idempotency-Key": key },
        signal,
        send: fetchInTime,
      }),
    follow: (id: string, after: string, { signal, reports }: StreamOptions) =>
      request("GET", `${at(id)}/events${param("reports", reports)}`, {
        headers: { "Last-Event-ID": after },
        signal,
        send: fetchInTime,
      }),
    stop: (id: string) => request("POST", `${at(id)}/stop`, { body: {} }),
    report: (id: string, body: RenderReport) => request("POST", `${at(id)}/reports`, { body }),

    widget: (id: string, widget: string, version?: number) =>
      json<WidgetVersion>("GET", atWidget(id, widget) + param("version", version)),
    async offlineFile(id: string, widget: string, version: number, includeState: boolean) {
      const terms = `?version=${version}&includeState=${includeState}`;
      return (await request("GET", `${atWidget(id, widget)}/export${terms}`)).blob();
    },
    restore: (id: string, widget: string, version: number) =>
      json<WidgetVersion>("POST", `${atWidget(id, widget)}/restore`, { body: { version } }),
    query: (id: string, widget: string, version: number | undefined, body: QueryCall) =>
      json<QueryResult>("POST", `${atWidget(id, widget)}/queries${param("version", version)}`, {
        body,
      }),
    storage: (id: string, widget: string, body: StorageCall) =>
      json<StorageResult>("POST", `${atWidget(id, widget)}/storage`, { body }),
  };
}
