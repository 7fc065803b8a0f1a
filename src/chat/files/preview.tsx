import type { Attachment, Table } from "../../protocol/files.ts";
import { useChat } from "../context.ts";
import { Dialog } from "../controls/dialog.tsx";
import { Notice } from "../controls/notice.tsx";
import { useAction } from "../controls/use-action.ts";
import { counted } from "../counted.ts";
import { questionsOf } from "./chat-files.ts";
import { FilePicker, TABLES } from "./picker.tsx";

/** A file's tables as they were read, with what the reading set aside or could not settle. */
export function FilePreview() {
  const { files } = useChat();
  const file = files.all.value.find(({ id }) => id === files.previewed.value);
  return file ? <Preview key={file.id} file={file} /> : null;
}

function Preview({ file }: { file: Attachment }) {
  const { files } = useChat();
  const { busy, failure, run } = useAction((change: () => Promise<void>) => change());
  const questions = questionsOf(file);
  // One answer settles every column that raises the same kind of question.
  const options = [...new Set(questions.map(({ option }) => option))];

  const keepsTotals = file.options.totals === "none";
  const switchTotals = () =>
    run(() => files.reread(file.id, { totals: keepsTotals ? "certain" : "none" }));

  const close = () => {
    files.previewed.value = undefined;
  };
  const replace = (next: File) => {
    close();
    void files.attach(next, file.id);
  };

  const actions = (
    <>
      <button
        type="button"
        class="button"
        disabled={busy}
        onClick={() => run(() => files.remove(file.id))}
      >
        Remove
      </button>
      <FilePicker accept={TABLES} onPick={replace}>
        {(open) => (
          <button type="button" class="button" disabled={busy} onClick={open}>
            Replace…
          </button>
        )}
      </FilePicker>
    </>
  );

  return (
    <Dialog title={file.name} action={actions} dismiss="Close" onClose={close}>
      <div class="file-preview" aria-busy={busy}>
        {failure && <Notice tone="danger" text={failure} />}
        {options.map((option) => {
          const alike = questions.filter((question) => question.option === option);
          return (
            <Notice key={option} text={alike.map(({ text }) => text).join(" ")}>
              {alike[0]?.answers.map(({ value, label }) => (
                <button
                  key={value}
                  type="button"
                  class="button"
                  disabled={busy}
                  onClick={() => run(() => files.reread(file.id, { [option]: value }))}
                >
                  {label}
                </button>
              ))}
            </Notice>
          );
        })}
        {file.tables.map((table) => (
          <TablePreview key={table.name} table={table} named={file.tables.length > 1} />
        ))}
        {(keepsTotals || file.tables.some(({ totalsLeftOut }) => totalsLeftOut)) && (
          <p>
            <button type="button" class="button" aria-disabled={busy} onClick={switchTotals}>
              {keepsTotals ? "Leave totals out" : "Keep the rows taken for totals"}
            </button>
          </p>
        )}
      </div>
    </Dialog>
  );
}

function TablePreview({ table, named }: { table: Table; named: boolean }) {
  const { name, rows, columns, sample, notes } = table;
  return (
    <div>
      <p>
        {named && <strong>{name} · </strong>}
        {counted(rows, "row")} · {counted(columns.length, "column")}
        {rows > sample.length && ` · the first ${sample.length} rows`}
      </p>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <section class="file-rows" aria-label={name} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column.name} data-type={column.type}>
                  {column.name}
                  <small>{column.unit ? `${column.type}, ${column.unit}` : column.type}</small>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sample.map((values, row) => (
              <tr key={row}>
                {values.map((value, at) => (
                  <td key={at} data-type={columns[at]?.type}>
                    {String(value ?? "")}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}
