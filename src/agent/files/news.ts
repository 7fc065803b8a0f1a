import type { Attachment, FileLabel } from "../../protocol/files.ts";
import { inertJson } from "../quoting.ts";
import type { Media } from "../transcript.ts";
import { describeFiles } from "./profile.ts";

/** What has happened to a conversation's files since its last turn began. */
export interface FileNews {
  added: Attachment[];
  replaced: Attachment[];
  removed: FileLabel[];
}

export function describeNews({ added, replaced, removed }: FileNews): string {
  const note = (files: FileLabel[], happened: string, outcome = "") =>
    files.length === 0
      ? []
      : [
          `<app_note>The user ${happened} ${inertJson(files.map(({ name }) => name))}.${outcome}</app_note>`,
        ];
  return [
    ...note(removed, "removed", " Those tables can no longer be queried."),
    ...note(
      replaced,
      "updated",
      " Queries now give the new rows, so earlier results are out of date.",
    ),
    ...note(added, "attached"),
    ...describeFiles([...replaced, ...added]),
  ].join("\n");
}

export function mediaIn({ added }: FileNews): Media[] {
  return added.flatMap(({ kind, name, revision, mediaType, tokens = 0 }) =>
    kind === "tables" ? [] : [{ kind, name, revision, mediaType, tokens }],
  );
}
