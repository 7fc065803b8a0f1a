import {
  type FrameMessage,
  type Reply,
  replyTo,
  type StorageRequest,
} from "../../protocol/bridge.ts";
import type { StorageCall } from "../../protocol/storage.ts";
import { fetchLibrary } from "../library-cache.ts";
import { saveFile } from "../save-file.ts";
import type { WidgetHost } from "./types.ts";

/** Carries out what a widget asks of its host, and gives the reply where it expects one. */
export async function serve(
  message: FrameMessage,
  host: WidgetHost,
  widgetUrl: string,
): Promise<Reply | undefined> {
  switch (message.type) {
    case "storage":
      return replyTo(message.id, () => host.storage(storageCall(message)));
    case "query":
      return replyTo(message.id, async () => {
        if (!host.query) throw new Error("This widget's data cannot be reached from here.");
        return host.query(JSON.parse(message.json), { staged: message.staged });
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

function storageCall({ op, scope, key, json }: StorageRequest): StorageCall {
  if (op === "set") return { op, scope, key, value: JSON.parse(json) };
  if (op === "list") return { op, scope, prefix: key };
  return op === "entries" ? { op, scope } : { op, scope, key };
}
