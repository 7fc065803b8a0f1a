import worker, * as objects from "../../src/worker/index.ts";
import { counting, takeRows } from "./count-rows.ts";

export class Conversation extends counting(objects.ConversationObject) {}
export class User extends counting(objects.UserObject) {}
export class Tenant extends counting(objects.TenantObject) {}
export class Directory extends counting(objects.DirectoryObject) {}

export default {
  fetch: (request: Request, env: Cloudflare.Env, context: ExecutionContext) =>
    request.url.endsWith("/rows") ? takeRows() : worker.fetch(request, env, context),
};
