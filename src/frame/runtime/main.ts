// The first script of a widget's frame. Once the frame has loaded, the wrapper hands it a port.
import type { WrapperMessage } from "../../protocol/bridge.ts";
import { openWidget } from "./widget.ts";

addEventListener("message", ({ source, ports: [port] }) => {
  if (source !== parent || !port) return;
  let receive: ((message: WrapperMessage) => void) | undefined;
  port.onmessage = ({ data }: MessageEvent<WrapperMessage>) => {
    if (data.type === "open") receive = openWidget(port, data);
    else receive?.(data);
  };
});
