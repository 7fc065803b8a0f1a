import type { Demo } from "../demo.ts";
import { text } from "../reply.ts";

const EXPLANATIONS: Record<string, string> = {
  cache:
    "The browser keeps a response for as long as its `Cache-Control: max-age` allows. Once the copy is stale, it sends the copy's `ETag` in `If-None-Match`, and the server can answer **304 Not Modified** with no body.",
  DNS: "The browser asks a resolver for the host's IP address. If the resolver has not cached it, it asks a root server, then the server for the top-level domain, and then the domain's own. Each answer is kept for its **time to live**.",
  handshakes:
    "TCP takes one round trip to open a connection. TLS 1.3 takes one more to check the server's certificate and agree on keys. HTTP/3 runs on QUIC, which does **both in one round trip**.",
  server:
    "A load balancer passes the request to an application server. That matches the method and path to a **handler**, checks who is asking, reads or changes data, and builds the response.",
  response:
    "The **status** says how it went: 2xx is success, 3xx points elsewhere, 4xx blames the request and 5xx the server. Headers give the content's type and how long it may be cached, and the body follows.",
  rendered:
    "The browser parses the HTML as it arrives, and requests each stylesheet, script and image that it meets. It then works out styles, **lays out** every box, and paints.",
};

const TOPIC = new RegExp(Object.keys(EXPLANATIONS).join("|"));

export default {
  fromWidget: "HTTP request lifecycle",
  match: TOPIC,
  steps: [(question) => [text(EXPLANATIONS[TOPIC.exec(question.text)?.[0] ?? ""] ?? "")]],
} satisfies Demo;
