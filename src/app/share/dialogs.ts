import { draftKeyOf } from "../../client/device-store.ts";
import { createRequester } from "../../client/request.ts";
import { userStore } from "../../client/user-store.ts";
import type { ConversationSummary } from "../../protocol/conversation.ts";
import { isVitrineError } from "../../protocol/errors.ts";
import type { Session } from "../../protocol/requests.ts";
import { part } from "./parts.ts";

/** A widget can label a link as it likes, so the viewer is shown the real address first. */
export function askBeforeOpening(url: string): void {
  const dialog = part<HTMLDialogElement>("leave");
  const { host, href } = new URL(url);
  part("leave-host").textContent = host;
  part("leave-address").textContent = href;
  Object.assign(part("leave-action"), { href, onclick: () => dialog.close() });
  dialog.showModal();
}

/** A viewer cannot reach the owner's model. What the widget would have asked becomes a draft. */
export function offerRemix(link: string, prompt?: string): void {
  part("remix-problem").hidden = true;
  part<HTMLDialogElement>("remix").showModal();
  const action = part<HTMLButtonElement>("remix-action");
  // In an embed, it is a link to the full page.
  if (action instanceof HTMLAnchorElement) return;
  action.onclick = async () => {
    action.disabled = true;
    await remix(link, prompt).catch(explain);
    action.disabled = false;
  };
}

async function remix(link: string, prompt: string | undefined): Promise<void> {
  const { json } = createRequester();
  const session = await json<Session>("GET", "/session");
  const { id } = await json<ConversationSummary>("POST", `/shares/${link}/remix`, { body: {} });
  userStore(session).write(draftKeyOf(id), prompt);
  location.assign(`/c/${id}`);
}

function explain(error: unknown): void {
  const problem = part("remix-problem");
  problem.hidden = false;
  if (!isVitrineError(error)) problem.textContent = "The server could not be reached. Try again.";
  else if (error.code !== "unauthorized") problem.textContent = error.message;
  else problem.textContent = "Remixing needs an account here. Sign in, then open this link again.";
}
