import { answerError, answerNotFound } from "./errors.ts";
import { limitBody, secureApi } from "./guards.ts";
import { requireAdmin } from "./identity/admin.ts";
import { identify } from "./identity/identify.ts";
import { requireOperator } from "./identity/operator.ts";
import { allowListedOrigins } from "./identity/origins.ts";
import { limitStrangers, limitUsers } from "./request-rate.ts";
import { createRouter } from "./router.ts";
import { answers } from "./routes/answers.ts";
import { audit } from "./routes/audit.ts";
import { conversations } from "./routes/conversations.ts";
import { dataExports } from "./routes/exports.ts";
import { files } from "./routes/files.ts";
import { health } from "./routes/health.ts";
import { keys } from "./routes/keys.ts";
import { linkPages } from "./routes/link-pages.ts";
import { mcp } from "./routes/mcp.ts";
import { members } from "./routes/members.ts";
import { offline } from "./routes/offline.ts";
import { oidc } from "./routes/oidc.ts";
import { pages } from "./routes/pages.ts";
import { referenceOf } from "./routes/reference.ts";
import { remixes } from "./routes/remixes.ts";
import { session } from "./routes/session.ts";
import { shares } from "./routes/shares.ts";
import { signIn } from "./routes/sign-in.ts";
import { storage } from "./routes/storage.ts";
import { takedowns, takedownsByOperator } from "./routes/takedowns.ts";
import { tenantSettings } from "./routes/tenant-settings.ts";
import { tenants } from "./routes/tenants.ts";
import { tokens } from "./routes/tokens.ts";
import { turns } from "./routes/turns.ts";
import { usage, usageOfTenants } from "./routes/usage.ts";
import { viewers } from "./routes/viewers.ts";
import { widgets } from "./routes/widgets.ts";

export { ConversationObject } from "../durable/conversation/object.ts";
export { DatasetObject } from "../durable/dataset/object.ts";
export { DirectoryObject } from "../durable/directory/object.ts";
export { ShareObject } from "../durable/share/object.ts";
export { TenantObject } from "../durable/tenant/object.ts";
export { UserObject } from "../durable/user/object.ts";

const app = createRouter();

app.route("/", health);
app.route("/", referenceOf(app));
app.route("/s", linkPages);
app.route("/s", viewers);

// A guard stands before the routes that follow it, and not before those above it.
app.use("/v1/*", secureApi, limitStrangers);
app.route("/v1", signIn);
app.route("/v1", oidc);

app.use("/v1/admin/*", requireOperator, limitBody);
app.route("/v1", tenants);
app.route("/v1", usageOfTenants);
app.route("/v1", takedownsByOperator);

app.use("/v1/*", allowListedOrigins, identify, limitUsers);
app.route("/v1", files);
app.use("/v1/*", limitBody);
app.use("/v1/tenant/*", requireAdmin);
app.route("/v1", tenantSettings);
app.route("/v1", members);
app.route("/v1", keys);
app.route("/v1", audit);
app.route("/v1", usage);
app.route("/v1", takedowns);
app.route("/v1", tokens);
app.route("/v1", dataExports);
app.route("/v1", session);
app.route("/v1", conversations);
app.route("/v1", turns);
app.route("/v1", answers);
app.route("/v1", widgets);
app.route("/v1", offline);
app.route("/v1", storage);
app.route("/v1", shares);
app.route("/v1", remixes);

app.use("/mcp/*", secureApi, limitStrangers);
app.use("/mcp/*", allowListedOrigins, identify, limitUsers, limitBody);
app.route("/", mcp);

app.route("/", pages);

app.notFound(answerNotFound);
app.onError(answerError);

export default app;
