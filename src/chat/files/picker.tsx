import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

export const TABLES = ".csv,.tsv,.txt,.xlsx,.xlsm,.json,.jsonl,.ndjson";
export const TABLES_AND_MEDIA = `${TABLES},.pdf,image/png,image/jpeg,image/gif,image/webp`;

interface Props {
  accept: string;
  multiple?: boolean;
  onPick(file: File): void;
  /** Draws the button that opens the browser's dialog. */
  children(open: () => void): ComponentChildren;
}

export function FilePicker({ accept, multiple, onPick, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={({ currentTarget }) => {
          for (const file of currentTarget.files ?? []) onPick(file);
          // Or picking the same file again would be no change.
          currentTarget.value = "";
        }}
      />
      {children(() => input.current?.click())}
    </>
  );
}
