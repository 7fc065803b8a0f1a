import worker, * as objects from "./ai-chat.ts";
import { counting, takeRows } from "./count-rows.ts";

export class Chat extends counting(objects.Chat) {}

export default {
  fetch: (request: Request, env: Cloudflare.Env) =>
    request.url.endsWith("/rows") ? takeRows() : worker.fetch(request, env),
};
