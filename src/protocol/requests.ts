import * as z from "zod";
import { ConversationSummary } from "./conversation.ts";
import { NextPage } from "./fields.ts";
import { JsonValue } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { Role } from "./members.ts";
import { Brand } from "./tenant-settings.ts";
import { clip } from "./text.ts";

/** SQLite garbles a lone surrogate and model APIs refuse one, so none gets past the door. */
const wellFormed = () => z.string().overwrite((text) => text.toWellFormed());

const prose = (maxChars: number) => wellFormed().max(maxChars).regex(/\S/, "must not be blank");

const WidgetErrors = z
  .array(wellFormed().overwrite((error) => clip(error, LIMITS.errorChars)))
  .overwrite((errors) => errors.slice(0, LIMITS.errorsPerReport));

const WidgetData = JsonValue.refine(
  (data) => JSON.stringify(data).length <= LIMITS.widgetMessageChars,
  {
    error: `must be at most ${LIMITS.widgetMessageChars} characters as JSON`,
  },
);

export const TurnRequest = z
  .union([
    z.strictObject({ text: prose(LIMITS.messageChars) }).describe("The user's message."),
    z
      .strictObject({ widget: z.string(), text: prose(LIMITS.widgetMessageChars) })
      .describe("A widget called `sendPrompt`."),
    z
      .strictObject({ widget: z.string(), data: WidgetData })
      .describe("A widget called `sendToAgent`."),
    z
      .strictObject({ widget: z.string(), errors: WidgetErrors })
      .describe("Ask the model to fix a widget."),
    z
      .strictObject({ action: z.string().max(LIMITS.titleChars) })
      .describe("A click on the button block with this id."),
    z.strictObject({ retry: z.literal(true) }).describe("Go on after a failed or stopped turn."),
  ])
  .meta({ id: "TurnRequest" });
export type TurnRequest = z.infer<typeof TurnRequest>;

/** What a browser saw when it first ran a widget's call. */
export const RenderReport = z
  .object({
    call: z.string().describe("The `id` of the call's `widget_start`."),
    errors: WidgetErrors,
    height: z.number().min(0).max(LIMITS.widgetMaxHeight).optional(),
  })
  .meta({ id: "RenderReport" });
export type RenderReport = z.infer<typeof RenderReport>;

export const ConversationRequest = z.object({
  model: z.string().optional().describe("One of the session's `models`. By default, the first."),
});

export const RenameRequest = z.object({ title: prose(LIMITS.titleChars).trim() });

export const RestoreRequest = z.object({ version: z.int().positive() });

export const ConversationPage = z.object({
  conversations: z.array(ConversationSummary).describe("Most recently used first."),
  next: NextPage,
});
export type ConversationPage = z.infer<typeof ConversationPage>;

/** Who is asking, and what the deployment offers them. */
export const Session = z
  .object({
    user: z.string(),
    role: Role,
    via: z.enum(["local", "key", "token", "cookie"]).describe("The kind of credential."),
    tenant: z.object({
      id: z.string(),
      name: z.string(),
      brand: Brand.nullable(),
      sharing: z.boolean(),
    }),
    scripted: z.boolean().describe("Replies come from the scripted model, not a real one."),
    models: z.array(z.object({ id: z.string(), name: z.string() })).describe("The default first."),
  })
  .meta({ id: "Session" });
export type Session = z.infer<typeof Session>;
