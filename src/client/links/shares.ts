import type { Share, ShareChange, SharePage, ShareRequest } from "../../protocol/shares.ts";
import type { Api } from "../api.ts";

/** What an owner can do with their links. It stands apart, so that a chat without links is smaller. */
export function sharesOf({ json, request }: Pick<Api, "json" | "request">) {
  const at = (id: string) => `/shares/${encodeURIComponent(id)}`;
  const create = (body: ShareRequest) => json<Share>("POST", "/shares", { body });

  /** The newest link to a widget or an answer. */
  async function find(subject: ShareRequest, cursor?: string): Promise<Share | undefined> {
    const query = new URLSearchParams({
      conversation: subject.conversation,
      ...(cursor && { cursor }),
    });
    const { shares, next } = await json<SharePage>("GET", `/shares?${query}`);
    const found = shares.find(({ widget, turn }) =>
      "widget" in subject ? widget === subject.widget : turn === subject.turn,
    );
    return found ?? (next ? find(subject, next) : undefined);
  }

  return {
    find,
    /** Makes a link only if there is none. */
    open: async (subject: ShareRequest) => (await find(subject)) ?? create(subject),
    change: (id: string, body: ShareChange) => json<Share>("PATCH", at(id), { body }),
    revoke: (id: string) => request("DELETE", at(id)),
    results: async (id: string) => (await request("GET", `${at(id)}/results`)).blob(),
    reset: (id: string) => request("DELETE", `${at(id)}/results`),
  };
}

export type Shares = ReturnType<typeof sharesOf>;
