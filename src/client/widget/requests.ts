import {
  type FrameMessage,
  type Reply,
  replyTo,
  type StorageRequest,
} from "../../protocol/bridge.ts";
import { SAVED_INPUTS } from "../../protocol/query-calls.ts";
import type { StorageCall } from "../../protocol/storage.ts";
import { fetchLibrary } from "../library-cache.ts";
import { saveFile } from "../save-file.ts";
import type { WidgetHost } from "./types.ts";

const LONGEST_WAIT_TO_SAVE_MS = 1000;

const runningQueries = new WeakMap<WidgetHost, Promise<unknown>>();

/** Carries out what a widget asks of its host, and gives the reply where it expects one. */
export async function serve(
  message: FrameMessage,
  host: WidgetHost,
  widgetUrl: string,
): Promise<Reply | undefined> {
  switch (message.type) {
    case "storage":
      if (message.key === SAVED_INPUTS) await queriesAnswered(host);
      return replyTo(message.id, () => host.storage(storageCall(message)));
    case "query":
      return replyTo(message.id, async () => {
        if (!host.query) throw new Error("This widget's data cannot be reached from here.");
        const answer = host.query(JSON.parse(message.json), { staged: message.staged });
        const all = Promise.allSettled([runningQueries.get(host), answer]);
        runningQueries.set(
          host,
          all.then(() => {}),
        );
        return answer;
      });
    case "library":
      return replyTo(message.id, () => fetchLibrary(widgetUrl, message.file));
    case "prompt":
      if (message.text.trim()) host.onPrompt?.(message.text);
      break;
    case "data":
      host.onData?.(JSON.parse(message.json));
      break;
    case "link":
      host.onLink?.(new URL(message.url).href);
      break;
    case "download":
      saveFile(message.file, message.name);
      break;
    case "watch":
      host.onWatch?.();
      break;
    case "phase":
      host.onPhase?.(message.phase);
      break;
    case "errors":
      host.onError?.(message.errors);
  }
}

/** A control's change is saved after its queries, whose answers would wait for the write. */
function queriesAnswered(host: WidgetHost): Promise<unknown> {
  const patience = new Promise((over) => setTimeout(over, LONGEST_WAIT_TO_SAVE_MS));
  return Promise.race([runningQueries.get(host), patience]);
}

function storageCall({ op, scope, key, json }: StorageRequest): StorageCall {
  if (op === "set") return { op, scope, key, value: JSON.parse(json) };
  if (op === "list") return { op, scope, prefix: key };
  return op === "entries" ? { op, scope } : { op, scope, key };
}
