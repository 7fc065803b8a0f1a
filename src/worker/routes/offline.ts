import { create as attachment } from "content-disposition";
import * as z from "zod";
import { fileNameOf } from "../../protocol/file-name.ts";
import { VersionQuery, WidgetParams } from "../conversation-access.ts";
import { offlineFile } from "../offline/file.ts";
import { createRouter, givesHtml } from "../router.ts";

export const offline = createRouter().openapi(
  {
    method: "get",
    path: "/conversations/{id}/widgets/{widget}/export",
    summary: "Download a widget as one HTML file that works offline",
    request: {
      params: WidgetParams,
      query: VersionQuery.extend({
        includeState: z
          .stringbool()
          .optional()
          .describe("Start it from what the widget has stored."),
      }),
    },
    responses: givesHtml("The file, with the widget's libraries and theme inside."),
  },
  async (c) => {
    const { widget } = c.req.valid("param");
    const { title, html } = await offlineFile(c, { widget, ...c.req.valid("query") });
    return c.html(html, 200, {
      "Content-Disposition": attachment(fileNameOf(title, "html")),
      // It is for saving. Nothing in it may ever run on the app's origin.
      "Content-Security-Policy": "default-src 'none'; sandbox allow-downloads",
    });
  },
);
