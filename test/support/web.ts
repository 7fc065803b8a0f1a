export const search = (id, query) => ({
  type: "server_tool_use",
  id,
  name: "web_search",
  input: { query },
});

export const fetchPage = (id, url) => ({
  type: "server_tool_use",
  id,
  name: "web_fetch",
  input: { url },
});

export const found = (id, ...pages) => ({
  type: "web_search_tool_result",
  tool_use_id: id,
  content: pages.map((page) => ({
    type: "web_search_result",
    encrypted_content: "sealed",
    ...page,
  })),
});

export const fetched = (id, url, title, data = "The page.") => ({
  type: "web_fetch_tool_result",
  tool_use_id: id,
  content: {
    type: "web_fetch_result",
    url,
    content: { type: "document", title, source: { type: "text", media_type: "text/plain", data } },
  },
});

export const said = (text, more?) => ({ type: "text", text, ...more });

/** A reply of the Messages API in which each block comes whole. With `null`, it breaks off. */
export function webReply(blocks, stop = "end_turn", usage = {}) {
  const ending = [
    {
      type: "message_delta",
      delta: { stop_reason: stop },
      usage: { output_tokens: 100, ...usage },
    },
    { type: "message_stop" },
  ];
  return {
    events: [
      { type: "message_start", message: { usage: { input_tokens: 1000, output_tokens: 1 } } },
      ...blocks.flatMap((content_block, index) => [
        { type: "content_block_start", index, content_block },
        { type: "content_block_stop", index },
      ]),
      ...(stop ? ending : []),
    ],
  };
}
