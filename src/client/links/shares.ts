import type { Share, ShareChange, SharePage, ShareRequest } from "../../protocol/shares.ts";
import type { Api } from "../api.ts";

/** What an owner can do with their links. It stands apart, so that a chat without links is smaller. */
export function sharesOf({ json, request }: Pick<Api, "json" | "request">) {
  const at = (id: string) => `/shares/${encodeURIComponent(id)}`;
  const create = (body: ShareRequest) => json<Share>("POST", "/shares", { body });

  /** The newest link to a widget or an answer, which is made if there is none. */
  async function open(subject: ShareRequest, cursor?: string): Promise<Share> {
    const query = new URLSearchParams({
      conversation: subject.conversation,
      ...(cursor && { cursor }),
    });
    const { shares, next } = await json<SharePage>("GET", `/shares?${query}`);
    const found = shares.find(({ widget, turn }) =>
      "widget" in subject ? widget === subject.widget : turn === subject.turn,
    );
    return found ?? (next ? open(subject, next) : create(subject));
  }

  return {
    open,
    change: (id: string, body: ShareChange) => json<Share>("PATCH", at(id), { body }),
    revoke: (id: string) => request("DELETE", at(id)),
    results: async (id: string) => (await request("GET", `${at(id)}/results`)).blob(),
    reset: (id: string) => request("DELETE", `${at(id)}/results`),
  };
}

export type Shares = ReturnType<typeof sharesOf>;
