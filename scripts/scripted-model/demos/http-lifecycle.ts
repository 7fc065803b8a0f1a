import type { Demo } from "../demo.ts";
import { showWidget, text } from "../reply.ts";

const code = `<v-flow>
<div id="cache" class="c-blue" ask="Explain the browser cache">Open a URL<small>Is there a fresh copy in the cache?</small></div>
<div col="1" id="dns" via="no" class="c-purple" ask="Explain the DNS lookup">Look up the host<small>DNS gives its address</small></div>
<div col="2" id="hit" from="cache" via="yes" class="c-blue" ask="Explain the browser cache">Use the copy<small>No network needed</small></div>
<div col="1" from="dns" class="c-purple" ask="Explain the TCP and TLS handshakes">Connect<small>TCP, then TLS</small></div>
<div col="1" via="GET /page" class="c-teal" ask="Explain how the server handles a request">Handle the request<small>Route, check, query</small></div>
<div col="1" id="response" class="c-teal" ask="Explain the response">Respond<small>Status, headers, body</small></div>
<div from="response hit" via="200 OK" class="c-blue" ask="Explain how the page is rendered">Render the page<small>Parse, lay out, paint</small></div>
</v-flow>
<div class="v-legend v-center"><span class="c-blue">Browser</span><span class="c-purple">Network</span><span class="c-teal">Server</span></div>`;

export default {
  example: "Draw a flowchart of the HTTP request lifecycle",
  match: /\bflow ?(chart|diagram)|\bhttps?\b(?!:)|\brequest life ?cycle/i,
  steps: [
    [
      text("This is the way from an address to a page."),
      showWidget(
        { title: "HTTP request lifecycle", loading_messages: ["Following the request"] },
        code,
      ),
    ],
    [
      text(
        "Later requests to the same host reuse the connection, and so skip both network steps. ",
        "**Click any step** to go deeper.",
      ),
    ],
  ],
} satisfies Demo;
