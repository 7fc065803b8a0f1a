import { answerError, answerNotFound } from "./errors.ts";
import { limitBody, secureApi } from "./guards.ts";
import { identify } from "./identity.ts";
import { createRouter } from "./router.ts";
import { conversations } from "./routes/conversations.ts";
import { health } from "./routes/health.ts";
import { pages } from "./routes/pages.ts";
import { session } from "./routes/session.ts";
import { storage } from "./routes/storage.ts";
import { turns } from "./routes/turns.ts";
import { widgets } from "./routes/widgets.ts";

export { ConversationObject } from "../durable/conversation/object.ts";
export { DirectoryObject } from "../durable/directory/object.ts";
export { TenantObject } from "../durable/tenant/object.ts";
export { UserObject } from "../durable/user/object.ts";

const app = createRouter();

app.route("/", health);

app.use("/v1/*", secureApi, identify, limitBody);
app.route("/v1", session);
app.route("/v1", conversations);
app.route("/v1", turns);
app.route("/v1", widgets);
app.route("/v1", storage);

app.route("/", pages);

app.notFound(answerNotFound);
app.onError(answerError);

export default app;
