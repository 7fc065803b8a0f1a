import type { Model } from "../../agent/models/model.ts";
import { VitrineError } from "../../protocol/errors.ts";
import type { Attachment, ReadOptions } from "../../protocol/files.ts";
import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { load, type RowWriter } from "./load.ts";
import { plan, type TablePlan } from "./plan.ts";
import { recognise } from "./read/recognise.ts";
import { pastLimit } from "./read/source.ts";
import { survey } from "./survey.ts";

export type Reader = Pick<Model, "name" | "images" | "pdfs">;

export interface Arrival {
  file: File;
  revision: string;
  options: ReadOptions;
  /** The conversation's model. */
  model: Reader;
  /** The conversation's other files. */
  others: Attachment[];
  /** The file whose place it takes: another with the same columns, or itself, read before. */
  previous?: { file: Attachment; mustMatch: boolean };
}

/** Reads a file, writes its tables, and describes it. */
export async function ingest(
  arrival: Arrival,
  writerFor: (plan: TablePlan) => RowWriter,
): Promise<Attachment> {
  const { file, revision, others, previous } = arrival;
  // Next month's export has the same blanks and totals, and no value of its own can explain them.
  const { blanks, totals } = previous?.file.options ?? {};
  const options = { blanks, totals, ...arrival.options };
  if (others.length >= LIMITS.filesPerConversation) {
    throw pastLimit("A conversation", LIMITS.filesPerConversation, "files");
  }
  const contents = await recognise(file, options.encoding);
  const { kind, mediaType } = contents;
  if (previous && (kind !== "tables" || previous.file.kind !== "tables")) {
    throw new VitrineError("conflict", "Only a table can be replaced, and only by a table.");
  }
  const id = previous?.file.id ?? newId(12);
  const about = { id, name: file.name, kind, revision, mediaType, bytes: file.size, options };

  if (contents.kind !== "tables") {
    const media = { ...about, tokens: contents.tokens, tables: [] };
    admitMedia(media, arrival);
    return media;
  }
  const plans = plan(await survey(contents.source, options), {
    fileName: file.name,
    options,
    taken: others.flatMap(({ tables }) => tables.map(({ name }) => name)),
    previous: previous?.file.tables ?? [],
    mustMatch: previous?.mustMatch ?? false,
  });
  return { ...about, tables: await load(contents.source, plans, writerFor) };
}

/** Every request to the model carries all of a conversation's images and PDFs. */
function admitMedia(file: Attachment, { model, others }: Arrival): void {
  if (!(file.kind === "pdf" ? model.pdfs : model.images)) {
    const things = file.kind === "pdf" ? "PDFs" : "images";
    throw new VitrineError("unsupported_media_type", `${model.name} cannot read ${things}.`);
  }
  const media = [file, ...others.filter(({ kind }) => kind !== "tables")];
  if (media.length > LIMITS.mediaPerConversation) {
    throw pastLimit("A conversation", LIMITS.mediaPerConversation, "images and PDFs");
  }
  if (media.reduce((sum, { bytes }) => sum + bytes, 0) > LIMITS.mediaBytesPerConversation) {
    throw pastLimit(
      "Together, a conversation's images and PDFs",
      LIMITS.mediaBytesPerConversation,
      "bytes",
    );
  }
}
