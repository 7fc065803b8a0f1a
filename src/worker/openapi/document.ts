import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import { ERROR_STATUS, type ErrorCode } from "../../protocol/errors.ts";
import { GROUPS, groupOf, SECURITY_SCHEMES } from "./groups.ts";
import { ERROR_MEANINGS } from "./meanings.ts";

export type ApiDocument = ReturnType<OpenAPIHono["getOpenAPI31Document"]>;

export const INTRODUCTION =
  "Vitrine answers with prose and live widgets. Make a conversation, send it a message, and read " +
  "the turn as events or as one JSON answer. Send a credential as `Authorization: Bearer`. " +
  "The local server needs none unless `ADMIN_TOKEN` is set.";

export const ERRORS = (Object.keys(ERROR_STATUS) as ErrorCode[]).map((code) => ({
  code,
  status: ERROR_STATUS[code],
  meaning: ERROR_MEANINGS[code],
}));

/** Describes the routes of an app, from the schemas that validate them. */
export function describeApi(app: Pick<OpenAPIHono, "openAPIRegistry">): ApiDocument {
  const routes = app.openAPIRegistry.definitions.flatMap((definition) =>
    definition.type === "route" ? [placed(definition.route)] : [],
  );
  const described = new OpenAPIHono();
  for (const route of routes) described.openAPIRegistry.registerPath(route);
  for (const [name, scheme] of Object.entries(SECURITY_SCHEMES)) {
    described.openAPIRegistry.registerComponent("securitySchemes", name, scheme);
  }
  const errors = ERRORS.map(
    ({ code, status, meaning }) => `| \`${code}\` | ${status} | ${meaning} |`,
  );
  const table = ["| Error code | Status | Meaning |", "|---|---|---|", ...errors].join("\n");
  return described.getOpenAPI31Document({
    openapi: "3.1.0",
    info: { title: "Vitrine API", version: "1", description: `${INTRODUCTION}\n\n${table}` },
    tags: GROUPS.filter(({ name }) => routes.some(({ tags }) => tags?.includes(name))).map(
      ({ name }) => ({ name }),
    ),
  });
}

function placed(route: RouteConfig): RouteConfig {
  const { name, credentials } = groupOf(route.path);
  const security = credentials.map((scheme) => ({ [scheme]: [] }));
  return { operationId: operationIdOf(route), tags: [name], security, ...route };
}

/** Generated clients name their methods by it, so it rests on nothing that may be reworded. */
function operationIdOf({ method, path }: RouteConfig): string {
  const words = path.replace(/^\/v1/, "").replaceAll("{", "by-").match(/\w+/g) ?? [];
  return method + words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}
