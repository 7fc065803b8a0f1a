// The only script of a link's page of blocks. It takes them away once the link has ended.
import { onCheckDue } from "../../../client/links/presence.ts";
import { showGone } from "../parts.ts";

const ended = new AbortController();

onCheckDue(ended.signal, async () => {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => undefined);
  if (answer?.status !== 404 || ended.signal.aborted) return;
  ended.abort();
  showGone(document.querySelector(".answer"));
});
