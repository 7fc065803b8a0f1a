import * as z from "zod";
import { BlockAction, BlockPart } from "./blocks.ts";
import { ERROR_STATUS, type ErrorCode } from "./errors.ts";
import { Time } from "./fields.ts";
import { FileLabel } from "./files.ts";

export const Failure = z
  .object({
    code: z.enum(Object.keys(ERROR_STATUS) as ErrorCode[]),
    message: z.string(),
  })
  .meta({ id: "Failure" });
export type Failure = z.infer<typeof Failure>;

const aboutWidget = { widget: z.string(), title: z.string() };

/** What began a turn. */
export const Message = z
  .discriminatedUnion("type", [
    z.object({ type: z.literal("text"), text: z.string() }),
    z.object({ type: z.literal("widget_prompt"), ...aboutWidget, text: z.string() }),
    z.object({ type: z.literal("widget_data"), ...aboutWidget, data: z.unknown() }),
    z.object({ type: z.literal("fix"), ...aboutWidget, errors: z.array(z.string()) }),
    BlockAction.extend({ type: z.literal("action"), button: z.string() }),
    z.object({ type: z.literal("remix"), ...aboutWidget }),
    z.object({ type: z.literal("mcp"), ...aboutWidget }),
    z.object({ type: z.literal("retry") }),
  ])
  .meta({ id: "Message" });
export type Message = z.infer<typeof Message>;

const TextPart = z.object({ type: z.literal("text"), text: z.string() });

const widgetCall = {
  type: z.literal("widget"),
  id: z.string().describe("The call that made this part; unique in the conversation."),
  url: z.string().describe("Signed; its `expires` parameter is in Unix seconds."),
};

/** One `show_widget` or `edit_widget` call. Until it is ready, `url` is an empty wrapper. */
export const WidgetPart = z.discriminatedUnion("status", [
  z.object({
    ...widgetCall,
    status: z.literal("streaming"),
    title: z.string().optional(),
    loadingMessages: z.array(z.string()).optional(),
    edits: z.string().optional().describe("For an edit, the widget that it changes."),
    code: z.string(),
  }),
  z.object({
    ...widgetCall,
    status: z.literal("ready"),
    ...aboutWidget,
    version: z.int(),
    height: z.number().optional().describe("As first rendered, in CSS pixels."),
    broken: z.boolean().optional().describe("It had errors, and the model was told."),
  }),
  z.object({
    ...widgetCall,
    status: z.literal("failed"),
    title: z.string().optional(),
    code: z.string().describe("What arrived before the call was cut off."),
  }),
]);
export type WidgetPart = z.infer<typeof WidgetPart>;

export const Part = z
  .discriminatedUnion("type", [TextPart, WidgetPart, BlockPart])
  .meta({ id: "Part" });
export type Part = z.infer<typeof Part>;

export const Usage = z
  .object({
    inputTokens: z.int().describe("Uncached input only."),
    outputTokens: z.int(),
    cacheReadTokens: z.int(),
    cacheWriteTokens: z.int(),
    webSearches: z.int().optional().describe("Absent when there were none."),
  })
  .meta({ id: "Usage" });
export type Usage = z.infer<typeof Usage>;

/** A page that the model found or read. */
export const Source = z.object({
  url: z.string().describe("Always http or https."),
  title: z.string().describe("The page's own, and so untrusted. It may be empty."),
});
export type Source = z.infer<typeof Source>;

export const EndReason = z.enum(["done", "stopped", "error"]);

export const Turn = z
  .object({
    id: z.int().describe("Counts from 1 in each conversation."),
    message: Message,
    files: z.array(FileLabel).optional().describe("Those attached since the turn before."),
    startedAt: Time,
    status: z.enum(["running", ...EndReason.options]),
    activity: z.string().optional().describe("The latest status line, until more output arrives."),
    parts: z.array(Part),
    sources: z.array(Source).optional(),
    error: Failure.optional(),
  })
  .meta({ id: "Turn" });
export type Turn = z.infer<typeof Turn>;

/** A turn that has ended, for a caller who does not read events. */
export const TurnAnswer = Turn.extend({
  text: z.string().describe("All its prose, as Markdown."),
  usage: Usage,
}).meta({ id: "TurnAnswer" });
export type TurnAnswer = z.infer<typeof TurnAnswer>;

export const WidgetSummary = z.object({
  id: z.string(),
  title: z.string(),
  version: z.int().describe("The current version: the newest, unless another was restored."),
  versions: z.int().describe("How many there are. They count from 1."),
});
export type WidgetSummary = z.infer<typeof WidgetSummary>;

export const WidgetVersion = WidgetSummary.extend({
  version: z.int(),
  code: z.string(),
  url: z.string(),
}).meta({ id: "WidgetVersion" });
export type WidgetVersion = z.infer<typeof WidgetVersion>;

export const ConversationSummary = z
  .object({
    id: z.string(),
    title: z.string().describe("Empty until the first message, which then names it."),
    updatedAt: Time,
  })
  .meta({ id: "ConversationSummary" });
export type ConversationSummary = z.infer<typeof ConversationSummary>;

export const Conversation = ConversationSummary.extend({
  model: z.string(),
  turns: z.array(Turn),
  widgets: z.array(WidgetSummary),
  eventId: z.string().describe("Send it as `Last-Event-ID` to get all that follows this snapshot."),
}).meta({ id: "Conversation" });
export type Conversation = z.infer<typeof Conversation>;
