import { type Farewell, HEARTBEAT, type LinkNews } from "../../protocol/link-socket.ts";
import { backOffMs, wait } from "../retry.ts";
import { onReturn } from "./presence.ts";

const HEARTBEAT_MS = 25_000;
const ECHO_MS = 4000;

interface Listener {
  /** Each new socket's first news is that anything may have changed. */
  onNews(news: LinkNews): void;
  /** A browser does not say why a socket was refused. The link may be gone. */
  onRefused(): void;
  onGone(): void;
}

/** Keeps a socket open to a link until `signal` aborts, through lost networks and locked screens. */
export async function followLink(
  url: URL,
  secret: string,
  signal: AbortSignal,
  listener: Listener,
) {
  for (let failures = 0; !signal.aborted; failures++) {
    const { farewell, heard } = await listen(url, secret, signal, listener);
    if (farewell === "gone") return listener.onGone();
    if (heard) failures = 0;
    else listener.onRefused();

    const back = new AbortController();
    onReturn(back.signal, () => back.abort());
    // A tab that lost its socket to the viewer's newer ones waits until it is looked at again.
    const pause = farewell === "replaced" ? undefined : backOffMs(failures);
    await wait(AbortSignal.any([signal, back.signal]), pause);
    back.abort();
  }
}

function listen(url: URL, secret: string, signal: AbortSignal, { onNews }: Listener) {
  return new Promise<{ farewell?: Farewell; heard: boolean }>((resolve) => {
    const socket = new WebSocket(url.href.replace(/^http/, "ws"), secret);
    const ended = new AbortController();
    let heard = false;
    let silence: number | undefined;

    function end(farewell?: Farewell): void {
      ended.abort();
      clearInterval(heartbeat);
      clearTimeout(silence);
      socket.close();
      resolve({ farewell, heard });
    }

    // After a phone has slept, its socket can look open for minutes and carry nothing.
    function probe(): void {
      if (socket.readyState === WebSocket.OPEN) socket.send(HEARTBEAT);
      silence ??= setTimeout(end, ECHO_MS);
    }

    function receive({ data }: MessageEvent<string>): void {
      clearTimeout(silence);
      silence = undefined;
      heard = true;
      if (data === HEARTBEAT) return;
      const news: LinkNews = JSON.parse(data);
      if (news.farewell) end(news.farewell);
      else onNews(news);
    }

    const heartbeat = setInterval(probe, HEARTBEAT_MS);
    onReturn(ended.signal, probe);
    socket.addEventListener("message", receive, ended);
    socket.addEventListener("close", () => end(), ended);
    signal.addEventListener("abort", () => end(), ended);
  });
}
