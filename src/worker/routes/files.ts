import { create as attachment } from "content-disposition";
import * as z from "zod";
import { datasetOf } from "../../durable/addresses.ts";
import { fileTooLarge, type Upload } from "../../durable/dataset/upload.ts";
import { VitrineError } from "../../protocol/errors.ts";
import { Attachment, ReadOptions } from "../../protocol/files.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { ConversationParams, conversationIn } from "../conversation-access.ts";
import { limitBody } from "../guards.ts";
import {
  type AppContext,
  createRouter,
  failure,
  givesJson,
  givesNothing,
  takesJson,
} from "../router.ts";

const FILES = "/conversations/{id}/files";
/** Room for the boundaries and headers around a file. */
const MULTIPART_BYTES = 64 * 1024;

const FileParams = ConversationParams.extend({ file: z.string() });
const binary = { type: "string", format: "binary" } as const;
// In plain JSON Schema, since a Zod schema would have the router read the whole body to check it.
const multipart = {
  required: true,
  content: {
    "multipart/form-data": {
      schema: { type: "object" as const, properties: { file: binary }, required: ["file"] },
    },
  },
};

const datasetIn = (c: AppContext) => datasetOf(c.env, c.var.principal, c.req.param("id") ?? "");

function uploadIn(c: AppContext): Upload {
  const { body } = c.req.raw;
  const contentType = c.req.header("Content-Type") ?? "";
  if (Number(c.req.header("Content-Length")) > LIMITS.fileBytes + MULTIPART_BYTES)
    throw fileTooLarge();
  if (body && /^multipart\/form-data\b/i.test(contentType)) return { body, contentType };
  throw new VitrineError("unsupported_media_type", "Send the file as multipart/form-data.");
}

async function stored(c: AppContext, store: () => Promise<Attachment>): Promise<Attachment> {
  await conversationIn(c).expectFile();
  const attachment = await store();
  // The file is stored whatever happens to the count, and the next upload mends that.
  await conversationIn(c).measureFiles().catch(console.error);
  return attachment;
}

/** These stand before the usual limit on bodies. An upload has its own. */
export const files = createRouter();

files.openapi(
  {
    method: "post",
    path: FILES,
    summary: "Attach a file",
    request: { params: ConversationParams, query: ReadOptions, body: multipart },
    responses: givesJson(Attachment, "The file as it was read. The next turn knows of it."),
  },
  async (c) =>
    c.json(await stored(c, () => datasetIn(c).add(uploadIn(c), c.req.valid("query"))), 200),
);

files.openapi(
  {
    method: "get",
    path: FILES,
    summary: "List a conversation's files",
    request: { params: ConversationParams },
    responses: givesJson(z.object({ files: z.array(Attachment) }), "Oldest first."),
  },
  async (c) => c.json({ files: await conversationIn(c).files() }, 200),
);

files.openapi(
  {
    method: "put",
    path: `${FILES}/{file}`,
    summary: "Replace a file with one that has the same columns",
    request: { params: FileParams, query: ReadOptions, body: multipart },
    responses: givesJson(Attachment, "The new file, whose tables have the old ones' names."),
  },
  async (c) => {
    const { file } = c.req.valid("param");
    return c.json(
      await stored(c, () => datasetIn(c).replace(file, uploadIn(c), c.req.valid("query"))),
      200,
    );
  },
);

files.openapi(
  {
    method: "patch",
    path: `${FILES}/{file}`,
    summary: "Read a file again, with answers to its questions",
    middleware: limitBody,
    request: { params: FileParams, body: takesJson(ReadOptions) },
    responses: givesJson(Attachment, "The file as it is now read."),
  },
  async (c) => {
    const { file } = c.req.valid("param");
    return c.json(await stored(c, () => datasetIn(c).reread(file, c.req.valid("json"))), 200);
  },
);

files.openapi(
  {
    method: "get",
    path: `${FILES}/{file}`,
    summary: "Download a file",
    request: { params: FileParams },
    responses: {
      200: {
        description: "As it was uploaded.",
        content: { "application/octet-stream": { schema: binary } },
      },
      ...failure,
    },
  },
  async (c) => {
    const { name, body } = await datasetIn(c).download(c.req.valid("param").file);
    // Never under its own type: a file is untrusted, and this is the app's origin.
    return c.body(body, 200, {
      "Content-Type": "application/octet-stream",
      "Content-Disposition": attachment(name),
    });
  },
);

files.openapi(
  {
    method: "delete",
    path: `${FILES}/{file}`,
    summary: "Remove a file",
    request: { params: FileParams },
    responses: givesNothing("It is gone, apart from tables that a link holds."),
  },
  async (c) => {
    await conversationIn(c).removeFile(c.req.valid("param").file);
    return c.body(null, 204);
  },
);
