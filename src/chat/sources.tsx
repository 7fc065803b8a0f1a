import type { Source } from "../protocol/conversation.ts";
import { counted } from "./counted.ts";

/** The pages that an answer drew on. A page chooses its own title, so its host is shown too. */
export function Sources({ sources }: { sources: Source[] }) {
  return (
    <details class="sources">
      <summary>{counted(sources.length, "source")}</summary>
      <ol>
        {sources.map(({ url, title }) => (
          <li key={url}>
            <a href={url} target="_blank" rel="noopener noreferrer nofollow">
              <bdi>{title || url}</bdi>
            </a>
            <small>{new URL(url).hostname}</small>
          </li>
        ))}
      </ol>
    </details>
  );
}
