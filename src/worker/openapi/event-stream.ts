import * as z from "zod";
import { EVENTS, type EventType } from "../../protocol/events.ts";
import { EVENT_MEANINGS } from "./meanings.ts";

const eventOf = (type: EventType) =>
  z
    .object({ event: z.literal(type), id: z.string(), data: EVENTS[type] })
    .meta({ id: `Event.${type}`, description: EVENT_MEANINGS[type] });

/** OpenAPI 3.1 cannot describe a stream, so by convention its schema is that of one event. */
export const StreamedEvent = z.union((Object.keys(EVENTS) as EventType[]).map(eventOf)).meta({
  id: "Event",
  description: "One server-sent event. `data` is JSON, and `id` goes back as `Last-Event-ID`.",
});
