import type { ComponentChildren } from "preact";
import type { Attachment, FileLabel } from "../../protocol/files.ts";
import { useChat } from "../context.ts";
import { Icon, type IconName } from "../controls/icon.tsx";
import { counted } from "../counted.ts";
import { questionsOf } from "./chat-files.ts";

const ICONS: Record<FileLabel["kind"], IconName> = { tables: "table", image: "image", pdf: "page" };

export function ChipLabel(props: { icon: IconName; name: string; children: ComponentChildren }) {
  return (
    <>
      <Icon name={props.icon} />
      <span class="file-label">
        <bdi>{props.name}</bdi>
        <small>{props.children}</small>
      </span>
    </>
  );
}

/** A file as it is now, which may be another than the one that was sent. */
export function FileChip({ label, children }: { label: FileLabel; children?: ComponentChildren }) {
  const { files } = useChat();
  const file = files.all.value.find(({ id }) => id === label.id);
  const asks = file && questionsOf(file).length > 0;
  const open = () => {
    files.previewed.value = label.id;
  };
  return (
    <li class="file" data-asks={asks || undefined}>
      <button type="button" class="file-face" disabled={file?.kind !== "tables"} onClick={open}>
        <ChipLabel icon={asks ? "alert" : ICONS[label.kind]} name={(file ?? label).name}>
          {asks ? "Needs your answer" : file && summaryOf(file)}
        </ChipLabel>
      </button>
      {children}
    </li>
  );
}

/** The files that went with a message. */
export function SentFiles({ files }: { files: FileLabel[] }) {
  return (
    <ul class="files sent" aria-label="Attached files">
      {files.map((label) => (
        <FileChip key={label.id} label={label} />
      ))}
    </ul>
  );
}

function summaryOf({ kind, tables, bytes }: Attachment): string {
  if (kind !== "tables") {
    return `${kind === "pdf" ? "PDF" : "Image"} · ${Math.ceil(bytes / 1024).toLocaleString()} KB`;
  }
  const [only, another] = tables;
  const rows = tables.reduce((sum, table) => sum + table.rows, 0);
  const shape =
    only && !another ? counted(only.columns.length, "column") : counted(tables.length, "table");
  const notes = tables.flatMap((table) => table.notes).length;
  return [counted(rows, "row"), notes > 0 ? counted(notes, "note") : shape].join(" · ");
}
