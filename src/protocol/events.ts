import * as z from "zod";
import { BlockEvent } from "./blocks.ts";
import { Conversation, EndReason, Failure, Source, Turn, Usage } from "./conversation.ts";

/** The data of each server-sent event, by its name. */
export const EVENTS = {
  turn_start: Turn.pick({ id: true, message: true, files: true, startedAt: true }),
  turn_end: z.object({ reason: EndReason, usage: Usage, error: Failure.optional() }),
  status: z.object({ text: z.string() }),
  text: z.object({ text: z.string() }),
  sources: z.object({ sources: z.array(Source) }),
  widget_start: z.object({
    id: z.string(),
    url: z.string(),
    title: z.string().optional(),
    loadingMessages: z.array(z.string()).optional(),
    edits: z.string().optional(),
  }),
  widget_delta: z.object({ id: z.string(), code: z.string() }),
  widget_end: z.discriminatedUnion("status", [
    z.object({
      id: z.string(),
      status: z.literal("ready"),
      widget: z.string(),
      title: z.string(),
      version: z.int(),
      url: z.string(),
    }),
    z.object({ id: z.string(), status: z.literal("failed") }),
  ]),
  widget_broken: z.object({ id: z.string() }),
  block: BlockEvent,
  reset: Conversation,
};

export type EventType = keyof typeof EVENTS;
export type EventData<Type extends EventType> = z.infer<(typeof EVENTS)[Type]>;
export type ServerEvent = { [Type in EventType]: { type: Type; data: EventData<Type> } }[EventType];

/** The events that change a turn which has already begun. */
export type TurnEvent = Exclude<ServerEvent, { type: "turn_start" | "reset" }>;
