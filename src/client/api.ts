import type { Conversation, Failure, WidgetVersion } from "../protocol/conversation.ts";
import { VitrineError } from "../protocol/errors.ts";
import type { ConversationPage, RenderReport, Session, TurnRequest } from "../protocol/requests.ts";
import type { StorageCall, StorageResult } from "../protocol/storage.ts";

export interface ApiOptions {
  /** The deployment's origin. Without one, requests go to the page's own. */
  baseUrl?: string;
  /** Asked before each request, so it can hand over a new token once the last has expired. */
  token?: () => string | Promise<string>;
}

export interface StreamOptions {
  signal: AbortSignal;
  /** This subscriber renders widgets, so the server should wait for its reports. */
  reports: boolean;
}

interface RequestOptions {
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export type Api = ReturnType<typeof createApi>;

/**
 * One function for each route. The service's refusals are thrown as `VitrineError`. Any other
 * error means that no answer came from it, so the request may or may not have taken effect.
 */
export function createApi({ baseUrl = "", token }: ApiOptions = {}) {
  async function request(method: string, path: string, options: RequestOptions = {}) {
    const headers = new Headers(options.headers);
    const body = options.body === undefined ? undefined : JSON.stringify(options.body);
    if (body) headers.set("Content-Type", "application/json");
    if (token) headers.set("Authorization", `Bearer ${await token()}`);
    const url = `${baseUrl.replace(/\/$/, "")}/v1${path}`;
    const response = await fetch(url, { method, headers, body, signal: options.signal });
    if (!response.ok) throw await refusal(response);
    return response;
  }

  const json = async <Answer>(method: string, path: string, options?: RequestOptions) =>
    (await (await request(method, path, options)).json()) as Answer;

  const at = (id: string) => `/conversations/${encodeURIComponent(id)}`;
  const atWidget = (id: string, widget: string) =>
    `${at(id)}/widgets/${encodeURIComponent(widget)}`;
  const query = (name: string, value: string | number | boolean | undefined) =>
    value ? `?${name}=${encodeURIComponent(value)}` : "";

  return {
    session: () => json<Session>("GET", "/session"),
    list: (cursor?: string) =>
      json<ConversationPage>("GET", `/conversations${query("cursor", cursor)}`),
    create: (model?: string) =>
      json<Pick<Conversation, "id" | "model">>("POST", "/conversations", { body: { model } }),
    read: (id: string, signal?: AbortSignal) => json<Conversation>("GET", at(id), { signal }),
    rename: (id: string, title: string) => request("PATCH", at(id), { body: { title } }),
    delete: (id: string) => request("DELETE", at(id)),

    startTurn: (id: string, body: TurnRequest, key: string, { signal, reports }: StreamOptions) =>
      request("POST", `${at(id)}/turns${query("reports", reports)}`, {
        body,
        headers: { "Idempotency-Key": key },
        signal,
      }),
    follow: (id: string, after: string, { signal, reports }: StreamOptions) =>
      request("GET", `${at(id)}/events${query("reports", reports)}`, {
        headers: { "Last-Event-ID": after },
        signal,
      }),
    stop: (id: string) => request("POST", `${at(id)}/stop`, { body: {} }),
    report: (id: string, body: RenderReport) => request("POST", `${at(id)}/reports`, { body }),

    widget: (id: string, widget: string, version?: number) =>
      json<WidgetVersion>("GET", atWidget(id, widget) + query("version", version)),
    restore: (id: string, widget: string, version: number) =>
      json<WidgetVersion>("POST", `${atWidget(id, widget)}/restore`, { body: { version } }),
    storage: (id: string, widget: string, body: StorageCall) =>
      json<StorageResult>("POST", `${atWidget(id, widget)}/storage`, { body }),
  };
}

async function refusal(response: Response): Promise<Error> {
  const body: { error?: Failure } | undefined = await response.json().catch(() => undefined);
  // A gateway in front of the service answers in a format of its own.
  if (!body?.error?.code) return new Error(`The server answered ${response.status}.`);
  const retryAfter = Number(response.headers.get("Retry-After")) || undefined;
  return new VitrineError(body.error.code, body.error.message, retryAfter);
}
