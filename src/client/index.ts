// What the client package exports.
export type {
  Conversation,
  ConversationSummary,
  Failure,
  Message,
  Part,
  Turn,
  TurnAnswer,
  Usage,
  WidgetPart,
  WidgetSummary,
  WidgetVersion,
} from "../protocol/conversation.ts";
export { type ErrorCode, isVitrineError, VitrineError } from "../protocol/errors.ts";
export type { EventData, EventType, ServerEvent } from "../protocol/events.ts";
export type { RenderReport, Session, TurnRequest } from "../protocol/requests.ts";
export { type Api, createApi } from "./api.ts";
export { type DeviceStore, localStore } from "./device-store.ts";
export { LiveConversation, type LiveOptions, type LiveState } from "./live-conversation.ts";
export { type ReceivedEvent, readEvents } from "./read-events.ts";
export type { ApiOptions } from "./request.ts";
export type { TokenSource } from "./token.ts";
export { mountWidget } from "./widget/mount.ts";
export type * from "./widget/types.ts";
