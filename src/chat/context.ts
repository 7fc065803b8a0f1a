import type { ReadonlySignal, Signal } from "@preact/signals";
import { createContext, type RefObject } from "preact";
import { useContext } from "preact/hooks";
import type { DeviceStore } from "../client/device-store.ts";
import type { LiveConversation, LiveState } from "../client/live-conversation.ts";
import type { WidgetTheme } from "../protocol/bridge.ts";
import type { TurnRequest } from "../protocol/requests.ts";
import type { Standing } from "./card/arrange.ts";
import type { ChatFiles } from "./files/chat-files.ts";

/** The one card that has left the flow of the conversation. */
export interface Expansion {
  card: string;
  mode: "panel" | "full";
}

/** All that the parts of one chat view share. A page may hold several views. */
export interface ChatContext {
  live: LiveConversation;
  state: ReadonlySignal<LiveState>;
  store: DeviceStore;
  theme: ReadonlySignal<WidgetTheme>;
  sharing: boolean;
  /** By widget. */
  standings: ReadonlySignal<Map<string, Standing>>;
  files: ChatFiles;
  draft: Signal<string>;
  input: RefObject<HTMLTextAreaElement | null>;
  expansion: Signal<Expansion | undefined>;
  /** The reader is at the end, and the view keeps up as the conversation grows. */
  following: Signal<boolean>;
  /** Does nothing where it would raise a touch keyboard. */
  focusComposer(): void;
  /** Queues a message and brings it into view. */
  send(request: TurnRequest): void;
}

export const Context = createContext<ChatContext | undefined>(undefined);

export function useChat(): ChatContext {
  const chat = useContext(Context);
  if (!chat) throw new Error("This component belongs inside <Chat>.");
  return chat;
}
