import * as z from "zod";
import { ownOrigin } from "../identity/origins.ts";
import { type ApiDocument, describeApi } from "../openapi/document.ts";
import { referencePage } from "../openapi/reference-page.ts";
import { createRouter, givesHtml, givesJson } from "../router.ts";

const PAGE_POLICY = "default-src 'none'; style-src 'self'; img-src 'self'; frame-ancestors 'none'";

/** The routes that describe an app. It is read on first use, when all its routes are in. */
export function referenceOf(app: Parameters<typeof describeApi>[0]) {
  let document: ApiDocument | undefined;
  const described = () => (document ??= describeApi(app));

  return createRouter()
    .openapi(
      {
        method: "get",
        path: "/openapi.json",
        summary: "Describe this API",
        responses: givesJson(z.object({ openapi: z.string() }), "An OpenAPI 3.1 document."),
      },
      (c) => {
        c.header("Access-Control-Allow-Origin", "*");
        const { openapi, ...rest } = described();
        const served = { openapi, servers: [{ url: ownOrigin(c) }], ...rest };
        return c.json<{ openapi: string }, 200>(served, 200);
      },
    )
    .openapi(
      {
        method: "get",
        path: "/reference",
        summary: "Read this API's reference",
        responses: givesHtml("The document, drawn as a page."),
      },
      (c) => c.html(referencePage(described()), 200, { "Content-Security-Policy": PAGE_POLICY }),
    );
}
