import { readdirSync, readFileSync } from "node:fs";
import { extname, join, parse } from "node:path";
import { createParser } from "eventsource-parser";
import * as z from "zod";
import { UsageError } from "../command.ts";
import { DONE } from "../scripted-model/openai/chunks.ts";

const ReplyFile = z.object({ prompt: z.string().default("Show me."), text: z.string() });
const Widget = z.looseObject({ title: z.string(), widget_code: z.string() });
const FENCE = /```show-widget\s*\n(.*?)\n```/s;

export interface RecordedReply {
  name: string;
  prompt: string;
  /** The model's text, untouched. */
  written: string;
  /** Prose and `show_widget` inputs, in order. */
  parts: (string | z.infer<typeof Widget>)[];
}

export interface RecordedStream {
  name: string;
  events: object[];
}

/** Each `.json` file: a `prompt`, and a `text` with widgets as JSON in `show-widget` fences. */
export function readReplies(folder: string): RecordedReply[] {
  return readEach(folder, [".json"], (content) => {
    const { prompt, text } = ReplyFile.parse(JSON.parse(content));
    // Another product's name for the same call.
    return {
      prompt,
      written: text,
      parts: partsOf(text.replaceAll("__widgetSendMessage", "sendPrompt")),
    };
  });
}

export function partsOf(text: string): RecordedReply["parts"] {
  const pieces = text.split(FENCE);
  const parts = pieces.map((piece, at) => (at % 2 ? Widget.parse(JSON.parse(piece)) : piece));
  return parts.filter((part) => typeof part !== "string" || part.trim());
}

/** Each `.jsonl` file, with one event a line, and each `.sse` file. */
export function readStreams(folder: string): RecordedStream[] {
  return readEach(folder, [".jsonl", ".sse"], (content, extension) => {
    const lines = extension === ".sse" ? dataOf(content) : content.split("\n");
    const events = lines.map((line) => line.trim()).filter((line) => line && line !== DONE);
    return { events: events.map((line) => JSON.parse(line)) };
  });
}

function dataOf(stream: string): string[] {
  const all: string[] = [];
  createParser({ onEvent: ({ data }) => all.push(data) }).feed(`${stream}\n\n`);
  return all;
}

function readEach<Recording>(
  folder: string,
  extensions: string[],
  read: (content: string, extension: string) => Recording,
): (Recording & { name: string })[] {
  let path = folder;
  try {
    const files = readdirSync(folder).filter((file) => extensions.includes(extname(file)));
    return files.sort().map((file) => {
      path = join(folder, file);
      return { name: parse(file).name, ...read(readFileSync(path, "utf8"), extname(file)) };
    });
  } catch (error) {
    throw new UsageError(`Cannot read ${path}: ${(error as Error).message}`);
  }
}
