import { expect, test } from "vitest";
import app from "../../src/worker/index.ts";
import { describeApi } from "../../src/worker/openapi/document.ts";
import { createRouter } from "../../src/worker/router.ts";
import { session } from "../../src/worker/routes/session.ts";
import { apiRoutesOf } from "./routes.ts";

function undescribed(router) {
  const { paths } = describeApi(router);
  const isDescribed = ({ method, path }) => {
    const operations = paths[path.replace(/:(\w+)/g, "{$1}")];
    return method === "ALL" ? operations : operations?.[method.toLowerCase()];
  };
  return apiRoutesOf(router)
    .filter((route) => !isDescribed(route))
    .map(({ method, path }) => `${method} ${path}`);
}

test("every route is in the OpenAPI document", () => {
  expect(undescribed(app), "Declare these with `.openapi()`").toEqual([]);
});

test("a route that is declared without its schemas is found", () => {
  const grown = createRouter().route("/v1", session);
  grown.put("/v1/session", (c) => c.body(null, 204));
  expect(undescribed(grown)).toEqual(["PUT /v1/session"]);
});
