import type { Failure, Usage } from "../protocol/conversation.ts";
import { isVitrineError } from "../protocol/errors.ts";
import type { EventData } from "../protocol/events.ts";
import type { Session } from "../protocol/requests.ts";

/** The `detail` of each event that the elements emit. All of them bubble. */
export interface EventDetails {
  "vitrine-ready": Session;
  /** With no `code`, no answer came: the service is down, or has not listed this origin. */
  "vitrine-error": Partial<Failure> & { message: string };
  "vitrine-conversation": { id: string };
  "vitrine-turn-start": EventData<"turn_start">;
  /** It has no `usage` if the turn ended while the page had no connection. */
  "vitrine-turn-end": Omit<EventData<"turn_end">, "usage"> & { usage?: Usage };
  "vitrine-widget": { conversation: string; widget: string; title: string; version: number };
  "vitrine-prompt": { widget: string; text: string };
  "vitrine-data": { widget: string; data: unknown };
}

export type Emit = <Type extends keyof EventDetails>(
  type: Type,
  detail: EventDetails[Type],
) => void;

export type VitrineEvents = { [Type in keyof EventDetails]: CustomEvent<EventDetails[Type]> };

export function failureOf(error: unknown): EventDetails["vitrine-error"] {
  if (isVitrineError(error)) return { code: error.code, message: error.message };
  const causes = "Check the token callback, and that the tenant lists this page's origin.";
  return { message: `Vitrine gave no answer (${error}). ${causes}` };
}
