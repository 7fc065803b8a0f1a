import { serve } from "../client/widget/requests.ts";
import type { WidgetHost } from "../client/widget/types.ts";
import { createStage } from "../frame/wrapper/stage.ts";
import type { FrameMessage, HostMessage, ServedWidget, WidgetTheme } from "../protocol/bridge.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Brand } from "../protocol/tenant-settings.ts";
import { tellReader } from "./notice.ts";

/** What a page that holds the wrapper itself does for its widget. */
export interface Holder extends Omit<WidgetHost, "renewUrl" | "onHeight" | "onStall"> {
  /** Without the file, the frame loads it from where it is served. */
  library?(file: string): Blob | undefined;
  onDownload(file: Blob, name: string): void;
}

/** Runs the wrapper in this page's `#stage`, and returns the way to speak to it. */
export function holdWidget(served: ServedWidget, holder: Holder): (message: HostMessage) => void {
  const host = { ...holder, renewUrl: async () => served.origin };
  const tell = createStage(served, hear);

  async function hear(message: FrameMessage): Promise<void> {
    switch (message.type) {
      case "library":
        return tell({ type: "reply", id: message.id, result: holder.library?.(message.file) });
      case "download":
        return holder.onDownload(message.file, message.name);
      case "height": {
        const height = Math.min(message.height, LIMITS.widgetMaxHeight);
        return document.body.style.setProperty("--height", `${height}px`);
      }
      case "rendered":
        if (message.errors.length > 0) holder.onError?.(message.errors);
        return;
      case "stalled":
        return tellReader("The widget misbehaved, and was stopped.");
    }
    const reply = await serve(message, host, served.origin);
    if (reply) tell(reply);
  }

  return tell;
}

export function themeOf(scheme: WidgetTheme["scheme"], brand?: Brand): WidgetTheme {
  return { scheme, brand: brand?.[scheme] ?? brand?.light };
}

/** Calls `start` with the data that follows this script in its page. */
export function onServed<Data>(start: (data: Data) => void): void {
  const read = () => start(JSON.parse(document.getElementById("widget")?.textContent ?? ""));
  addEventListener("DOMContentLoaded", read);
}
