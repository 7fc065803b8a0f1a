import type { ErrorCode } from "../../protocol/errors.ts";
import type { EventType } from "../../protocol/events.ts";

export const EVENT_MEANINGS: Record<EventType, string> = {
  turn_start: "A turn has begun with this message.",
  turn_end: "The turn is over, and the stream closes.",
  status: "What the model is doing. It holds until more output arrives.",
  text: "Markdown to append to the answer.",
  sources: "Pages that a search found or the model read. Add those that are new to the turn.",
  widget_start: "A widget is being written. Mount `url`, an empty wrapper, to paint it.",
  widget_delta: "Code to append. Joined, a call's deltas are its whole code.",
  widget_end: "The call has made a version of a widget, or has failed.",
  widget_broken: "The widget had errors when it ran, and the model will repair it.",
  block: "A component, as its props arrive.",
  reset: "What you missed cannot be replayed. Draw the conversation from this snapshot.",
};

export const ERROR_MEANINGS: Record<ErrorCode, string> = {
  invalid_request: "A parameter or the body is wrong. The message names the field.",
  unauthorized: "The credential is missing, expired or not valid.",
  forbidden: "The credential, the calling site or the tenant's settings do not allow this.",
  suspended: "The operator has suspended the tenant.",
  not_found: "There is no such thing, or it is someone else's.",
  turn_in_progress: "A turn is running. Try again when it ends, or stop it.",
  conflict: "The request does not fit the present state, as when a key is used for two messages.",
  too_large: "The body, or something in it, is past a limit.",
  unsupported_media_type: "The body has the wrong `Content-Type`.",
  unreadable_file: "The file is damaged, or of a kind that cannot be read.",
  wrong_encoding: "The file's text encoding is not one that it can be read in.",
  rate_limited: "Too many requests or turns. Wait for `Retry-After` seconds.",
  budget_exhausted: "The tenant's or the user's budget is spent.",
  storage_full: "There is no room left. Delete something first.",
  internal: "A fault of the service's own. Try again.",
  misconfigured: "A setting of the deployment is missing or wrong.",
  model_unavailable: "The model could not be reached, or is overloaded.",
  model_rejected: "The model's provider refused the request.",
  model_refused: "The model declined to answer.",
  output_limit: "The answer was cut off at the model's output limit.",
  step_limit: "The turn took more steps than are allowed.",
  interrupted: "The service restarted, and the turn could not go on.",
};
