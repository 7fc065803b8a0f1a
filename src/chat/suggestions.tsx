import { type ChatContext, useChat } from "./context.ts";
import { Icon } from "./controls/icon.tsx";

/** A first message to offer, perhaps with the URL of a file that goes with it. */
export type Suggestion = string | { text: string; file?: string };

export function Suggestions({ suggestions }: { suggestions: Suggestion[] }) {
  const chat = useChat();
  const offers = suggestions.map((one) => (typeof one === "string" ? { text: one } : one));
  return (
    <ul class="suggestions">
      {offers.map(({ text, file }) => (
        <li key={text}>
          <button
            type="button"
            disabled={chat.files.busy.value}
            onClick={() => take(chat, text, file)}
          >
            {text}
            <Icon name="next" />
          </button>
        </li>
      ))}
    </ul>
  );
}

async function take({ files, send }: ChatContext, text: string, url?: string): Promise<void> {
  if (url) {
    const name = url.slice(url.lastIndexOf("/") + 1);
    const contents = await (await fetch(url)).blob();
    const isAttached = () => files.all.value.some((file) => file.name === name);
    if (files.busy.value) return;
    if (!isAttached()) await files.attach(new File([contents], name));
    // An upload that failed says so itself.
    if (!isAttached()) return;
  }
  send({ text });
}
