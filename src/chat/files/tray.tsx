import { useComputed, useSignal } from "@preact/signals";
import { useChat } from "../context.ts";
import { IconButton } from "../controls/icon-button.tsx";
import { explain, Notice } from "../controls/notice.tsx";
import type { Upload } from "./chat-files.ts";
import { ChipLabel, FileChip } from "./chip.tsx";

const ENCODINGS = {
  "windows-1252": "Western (Windows)",
  "utf-16le": "Unicode (UTF-16)",
  macintosh: "Western (Mac)",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  shift_jis: "Japanese",
  gb18030: "Chinese, simplified",
  big5: "Chinese, traditional",
  "euc-kr": "Korean",
};

/** Above the composer's text: the files that the next message takes along. */
export function FileTray() {
  const chat = useChat();
  const { files, state } = chat;
  const failure = useSignal<string>();
  // One string, which stays equal while a turn streams, so that the tray is not rendered again.
  const sent = useComputed(() =>
    state.value.conversation?.turns.flatMap((turn) => turn.files?.map(({ id }) => id) ?? []).join(),
  ).value;
  const waiting = files.all.value.filter(({ id }) => sent?.includes(id) === false);
  const uploads = files.uploads.value;
  if (waiting.length + uploads.length === 0) return null;

  const remove = async (id: string) => {
    chat.focusComposer();
    failure.value = await files.remove(id).then(() => undefined, explain);
  };

  return (
    <div class="file-tray">
      {uploads.map((upload, index) => upload.failure && <Refusal key={index} upload={upload} />)}
      {failure.value && <Notice tone="danger" text={failure.value} />}
      <ul class="files" aria-label="Files to send" aria-live="polite">
        {waiting.map((file) => (
          <FileChip key={file.id} label={file}>
            <IconButton
              icon="close"
              label={`Remove ${file.name}`}
              onClick={() => remove(file.id)}
            />
          </FileChip>
        ))}
        {uploads.map(
          (upload, index) => !upload.failure && <Progress key={index} upload={upload} />,
        )}
      </ul>
    </div>
  );
}

function Progress({ upload }: { upload: Upload }) {
  const { files } = useChat();
  const { file, progress } = upload;
  const isSent = progress === 1;
  return (
    <li class="file">
      <span class="file-face">
        <ChipLabel icon="attach" name={file.name}>
          {isSent ? "Reading…" : "Uploading…"}
        </ChipLabel>
      </span>
      {/* Once it has all gone, the server will keep it whatever the page does. */}
      {!isSent && (
        <IconButton
          icon="close"
          label={`Cancel ${file.name}`}
          onClick={() => files.dismiss(upload)}
        />
      )}
      <progress aria-label={file.name} value={progress} />
    </li>
  );
}

function Refusal({ upload }: { upload: Upload }) {
  const { files } = useChat();
  const { file, replaces, failure } = upload;
  const readAs = (encoding: string) => {
    files.dismiss(upload);
    void files.attach(file, replaces, { encoding });
  };
  return (
    <Notice tone="danger" text={`${file.name}: ${failure?.message}`}>
      {failure?.needsEncoding && (
        <select
          class="button"
          aria-label="Encoding"
          onChange={(event) => readAs(event.currentTarget.value)}
        >
          <option hidden>Read as…</option>
          {Object.entries(ENCODINGS).map(([encoding, name]) => (
            <option key={encoding} value={encoding}>
              {name}
            </option>
          ))}
        </select>
      )}
      <IconButton icon="close" label="Dismiss" onClick={() => files.dismiss(upload)} />
    </Notice>
  );
}
