import { create as attachment } from "content-disposition";
import * as z from "zod";
import { csvOf, type Sheet } from "../durable/sheet.ts";
import { type AppContext, givesJson } from "./router.ts";

export function givesCsv(description: string) {
  const content = { "text/csv": { schema: z.string() } };
  return { ...givesJson(z.string(), description), 200: { description, content } };
}

export function sendCsv(c: AppContext, filename: string, sheet: Sheet | ReadableStream) {
  return c.body(sheet instanceof ReadableStream ? sheet : csvOf(sheet), 200, {
    "Content-Type": "text/csv; charset=utf-8",
    "Content-Disposition": attachment(filename),
  });
}
