import { showWidget } from "../../scripts/scripted-model/reply.ts";
import { newId } from "../../src/protocol/ids.ts";
import { apiOf, dataOf } from "./api.ts";

/** A conversation with one widget. `share` makes a link to it. */
export async function widgetOf(service, api, code = "<p>Hello</p>", title = "Poll") {
  const conversation = await api.create();
  service.model.enqueue([showWidget(title, code)]);
  const [{ widget }] = dataOf(await conversation.ask("Make it"), "widget_end");
  const request = { conversation: conversation.id, widget };
  return {
    conversation,
    request,
    storage: (call) => api.json("POST", `${conversation.path}/widgets/${widget}/storage`, call),
    share: (terms?) => api.json("POST", "/v1/shares", { ...request, ...terms }),
  };
}

/** Someone with the link and no account. */
export function viewerOf(service, link, secret = newId()) {
  const api = apiOf(service, { "Vitrine-Viewer": secret });
  const call = (body) => api.json("POST", `/s/${link.id}/storage`, body);
  return {
    call,
    get: async (key, scope = "personal") => (await call({ op: "get", scope, key })).value,
    set: (key, value, scope = "personal") => call({ op: "set", scope, key, value }),
    vote: (value, key = "lunch") => call({ op: "set", scope: "tally", key, value }),
    tally: async (key = "lunch") => (await call({ op: "get", scope: "tally", key })).tally,

    /** Opens a socket, and keeps what it hears. */
    async listen() {
      const socket = new WebSocket(`${link.url.replace("http", "ws")}/changes`, secret);
      const heard = { news: [], totals: undefined, farewell: undefined };
      await new Promise((greeted, failed) => {
        socket.onerror = failed;
        socket.onmessage = ({ data }) => {
          const news = JSON.parse(data);
          heard.news.push(news);
          heard.totals = news.tallies?.[0]?.totals ?? heard.totals;
          heard.farewell = news.farewell;
          greeted(news);
        };
      });
      return heard;
    },
  };
}
