import { refusal } from "../client/request.ts";
import { type ChatContext, useChat } from "./context.ts";
import { Icon } from "./controls/icon.tsx";
import { Notice } from "./controls/notice.tsx";
import { useAction } from "./controls/use-action.ts";

/** A first message to offer, perhaps with the URL of a file that goes with it. */
export type Suggestion = string | { text: string; file?: string };

type Offer = Exclude<Suggestion, string>;

export function Suggestions({ suggestions }: { suggestions: Suggestion[] }) {
  const chat = useChat();
  const { failure, run } = useAction((offer: Offer) => take(chat, offer));
  const offers = suggestions.map((one) => (typeof one === "string" ? { text: one } : one));
  return (
    <ul class="suggestions">
      {offers.map((offer) => (
        <li key={offer.text}>
          <button type="button" disabled={chat.files.busy.value} onClick={() => run(offer)}>
            {offer.text}
            <Icon name="next" />
          </button>
        </li>
      ))}
      {failure && (
        <li>
          <Notice tone="danger" text={failure} />
        </li>
      )}
    </ul>
  );
}

async function take({ files, send }: ChatContext, { text, file: url }: Offer): Promise<void> {
  if (url) {
    const name = url.slice(url.lastIndexOf("/") + 1);
    const isAttached = () => files.all.value.some((file) => file.name === name);
    if (!isAttached()) await files.attach(new File([await download(url)], name));
    // An upload that failed says so itself.
    if (!isAttached()) return;
  }
  send({ text });
}

async function download(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw await refusal(response);
  return response.blob();
}
