// The elements as a page sees them. These name nothing of Preact's, which the page need not have.
import type { TokenSource } from "../client/token.ts";
import type { TurnRequest } from "../protocol/requests.ts";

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
