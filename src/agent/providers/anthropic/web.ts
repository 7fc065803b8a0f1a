import type Anthropic from "@anthropic-ai/sdk";
import { LIMITS } from "../../../protocol/limits.ts";
import { clip } from "../../../protocol/text.ts";
import type { ModelEvent } from "../../provider.ts";

type Block = Anthropic.ContentBlock;
type Result = Anthropic.WebSearchToolResultBlock | Anthropic.WebFetchToolResultBlock;

/** Called directly: otherwise the API runs them from code, in passes that nothing here bounds. */
const DIRECT = { allowed_callers: ["direct" as const] };

export const WEB_TOOLS: Anthropic.ToolUnion[] = [
  {
    ...DIRECT,
    type: "web_search_20260318",
    name: "web_search",
    max_uses: LIMITS.webSearchesPerStep,
  },
  {
    ...DIRECT,
    type: "web_fetch_20260318",
    name: "web_fetch",
    max_uses: LIMITS.webFetchesPerStep,
    max_content_tokens: LIMITS.webPageTokens,
    // A URL in a file's cell or a widget's error is untrusted, and a way to send data out.
    url_sources: { client_tool_results: { type: "none" } },
  },
];

/** The events for a finished block that the API's own tools wrote, if it is one. */
export function webEventsOf(block: Block): ModelEvent[] | undefined {
  if (block.type === "server_tool_use") {
    return [
      { type: "status", text: describeUse(block) },
      { type: "native", native: block, mayBeLast: true },
    ];
  }
  if (block.type !== "web_search_tool_result" && block.type !== "web_fetch_tool_result") return;
  return [
    { type: "sources", sources: sourcesIn(block) },
    { type: "native", native: storable(block), mayBeLast: true },
  ];
}

function describeUse({ name, input }: Anthropic.ServerToolUseBlock): string {
  const { query, url } = Object(input);
  if (name === "web_fetch") return `Reading ${URL.parse(String(url))?.hostname || "a page"}…`;
  return `Searching the web${query ? ` for “${clip(String(query), LIMITS.titleChars)}”` : ""}…`;
}

function sourcesIn({ content }: Result) {
  const isPage = !Array.isArray(content) && content.type === "web_fetch_result";
  const pages = isPage ? [{ url: content.url, title: content.content.title }] : content;
  return (Array.isArray(pages) ? pages : [])
    .filter(({ url }) => /^https?:\/\//i.test(url) && URL.canParse(url))
    .filter(({ url }) => url.length <= LIMITS.linkChars)
    .map(({ url, title }) => ({ url, title: clip(title ?? "", LIMITS.titleChars) }));
}

/** A fetched PDF comes whole, and may be more than a row of the transcript holds. */
function storable(block: Result): Result {
  const fits = Buffer.byteLength(JSON.stringify(block)) <= LIMITS.webResultBytes;
  if (fits || block.type !== "web_fetch_tool_result") return block;
  const content = { type: "web_fetch_tool_result_error", error_code: "content_too_large" } as const;
  return { ...block, content };
}
