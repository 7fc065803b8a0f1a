import { registerAppTool } from "@modelcontextprotocol/ext-apps/server";
import type { CallToolResult, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import core from "../../guidelines/core.md";
import { GuidelinesRequest, guidelinesFor } from "../agent/guidelines.ts";
import { EditInput } from "../agent/tools/edit-widget.ts";
import { ShowInput } from "../agent/tools/show-widget.ts";
import { describeErrors } from "../agent/widgets/review.ts";
import { syntaxErrors } from "../agent/widgets/syntax.ts";
import { Title } from "../agent/widgets/title.ts";
import { userOf } from "../durable/addresses.ts";
import type { GuestChange } from "../durable/conversation/widgets/guest.ts";
import { withWidgetConversation } from "../durable/user/widget-conversation.ts";
import { isVitrineError, VitrineError } from "../protocol/errors.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { ShownWidget } from "../protocol/mcp.ts";
import { SERVICE_USER } from "../protocol/members.ts";
import type { Caller } from "./caller.ts";
import { guarded, saying } from "./results.ts";
import { VIEW_URI } from "./view.ts";
import { listedTitle, WidgetId, widgetNamed } from "./widgets.ts";

const DRAWS = {
  annotations: { destructiveHint: false, openWorldHint: false },
  _meta: { ui: { resourceUri: VIEW_URI, visibility: ["model" as const] } },
};

const GUIDELINES = {
  description:
    "Gives the rules for writing widgets and the design kit that they can use, with further advice for the kinds that you name. Call it once, before your first widget.",
  inputSchema: GuidelinesRequest.partial(),
  annotations: { readOnlyHint: true, openWorldHint: false },
};

const SHOW = {
  ...DRAWS,
  description:
    "Shows the user a live widget: a chart, diagram, calculator, form or game. Call load_guidelines first. It paints while you write it, so give the code last.",
  inputSchema: z.object({
    id: WidgetId.optional().describe(
      "To make a new version of an earlier widget, with the same storage: its id. Leave it out for a new widget.",
    ),
    ...ShowInput.omit({ loading_messages: true }).shape,
    title: Title.describe("A short name in the user's language."),
  }),
};

const named = { id: WidgetId.optional(), title: Title.optional() };

const EDIT = {
  ...DRAWS,
  description:
    "Changes a widget by exact replacements, applied in order, all or none, and shows it again with its storage. Far quicker than show_widget unless most of the code changes.",
  inputSchema: z.object({ ...named, edits: EditInput.shape.edits }),
};

const SHARE = {
  description:
    "Publishes a widget's current version at a link that anyone can open, with no account. Call it only when the user asks to share.",
  inputSchema: z.object({
    ...named,
    include_state: z.boolean().optional().describe("Also publishes what the widget has stored."),
  }),
  annotations: { destructiveHint: false, openWorldHint: true },
  _meta: { ui: { visibility: ["model" as const] } },
};

/** The tools that another assistant's model calls. None of them calls a model of ours. */
export function registerModelTools(server: McpServer, caller: Caller): void {
  server.registerTool("load_guidelines", GUIDELINES, ({ modules = [], platform }) =>
    saying(core, guidelinesFor({ modules, platform })),
  );
  registerAppTool(
    server,
    "show_widget",
    SHOW,
    guarded((input) => show(caller, input)),
  );
  registerAppTool(
    server,
    "edit_widget",
    EDIT,
    guarded(({ edits, ...name }) => change(caller, name, { edits })),
  );
  if (!caller.policy.sharing) return;
  server.registerTool(
    "share_widget",
    SHARE,
    guarded((input) => share(caller, input)),
  );
}

async function show(caller: Caller, input: z.infer<typeof SHOW.inputSchema>) {
  const title = input.title || "Widget";
  const source = { title, listedAs: listedTitle(title), code: input.widget_code };
  if (input.id) return change(caller, input, source).catch(explainUnknownId);
  return withWidgetConversation(caller, (id) => change(caller, { id }, source));
}

/** A model may make up an id for what is a new widget. */
function explainUnknownId(error: unknown): never {
  if (!isVitrineError(error) || error.code !== "not_found") throw error;
  throw new VitrineError("not_found", "No widget has that id. Leave it out to make a new one.");
}

async function change(
  caller: Caller,
  name: { id?: string; title?: string },
  request: GuestChange,
): Promise<CallToolResult> {
  const { id, conversation } = await widgetNamed(caller, name);
  const { title, version, code, url } = await conversation.changeAsGuest(request, caller.viewer);
  const structuredContent = { id, title, version } satisfies ShownWidget;
  const saved = `Saved ${JSON.stringify(title)}, version ${version}, with the id ${id}.`;
  const errors = syntaxErrors(code);
  if (errors.length > 0) {
    const advice = "It does not run. Repair the cause now with edit_widget.";
    return { ...saying(saved, advice, describeErrors(errors)), structuredContent, isError: true };
  }
  const links = saying(
    saved,
    "If this chat cannot show widgets, give the user this private preview.",
    `It opens for about ${LIMITS.widgetUrlMs / 60_000} minutes, and keeps nothing: ${url}`,
    // Nobody signs in as a key's own user.
    caller.principal.user !== SERVICE_USER &&
      `Signed in, they also have it at ${caller.origin}/c/${id}`,
  );
  // Some hosts give the model this in place of the text.
  return { ...links, structuredContent: { ...structuredContent, preview: url } };
}

async function share(caller: Caller, input: z.infer<typeof SHARE.inputSchema>) {
  const { id, conversation } = await widgetNamed(caller, input);
  const { id: widget } = await conversation.guestWidget();
  const request = { conversation: id, widget, includeState: input.include_state ?? false };
  const link = await userOf(caller.env, caller.principal).createLink(request, caller.origin);
  const { url, title, version } = link;
  return {
    ...saying(`Anyone can now open version ${version} of ${JSON.stringify(title)} at ${url}`),
    structuredContent: { url, share: link.id },
  };
}
