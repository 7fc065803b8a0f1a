// The elements as a page sees them. These name nothing of Preact's, which the page need not have.
import type { TokenSource } from "../client/token.ts";
import type { TurnRequest } from "../protocol/requests.ts";
import type { VitrineEvents } from "./events.ts";

export interface VitrineWidgetElement extends HTMLElement {
  /** Gets a user's token from your backend: at first, and whenever the last one is refused. */
  token: TokenSource | undefined;
}

export interface VitrineChatElement extends VitrineWidgetElement {
  /** Questions to offer while the conversation is empty. */
  suggestions: string[] | undefined;
  /** Sends a message as the user, after any that are waiting. */
  send(message: string | TurnRequest): void;
}

type Listeners = {
  [Type in keyof VitrineEvents as `on${Type}`]?: (event: VitrineEvents[Type]) => void;
};

interface SharedProps extends Listeners {
  token?: TokenSource;
  server?: string;
  theme?: "light" | "dark" | "system";
  brand?: string;
  "brand-dark"?: string;
  conversation?: string;
}

/** What JSX may give each element, for a framework's `IntrinsicElements`. */
export interface VitrineProps {
  "vitrine-chat": SharedProps & { model?: string; suggestions?: string[] };
  "vitrine-widget": SharedProps & { widget?: string; version?: number };
}
