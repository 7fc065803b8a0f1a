import type { FileShelf } from "../host.ts";
import type { Item, Media } from "../transcript.ts";

/** The transcript with the bytes of its images and PDFs filled in, for one request. */
export async function withMediaData(
  items: readonly Item[],
  files: FileShelf,
): Promise<readonly Item[]> {
  if (mediaOf(items).length === 0) return items;
  const filled = async (media: Media) => ({ ...media, base64: await files.base64(media.revision) });
  return Promise.all(
    items.map(async (item) =>
      item.type === "user" && item.media
        ? { ...item, media: await Promise.all(item.media.map(filled)) }
        : item,
    ),
  );
}

/** The most that they add to a request, which their few bytes in the transcript do not show. */
export function mediaTokensIn(items: readonly Item[]): number {
  return mediaOf(items).reduce((sum, { tokens }) => sum + tokens, 0);
}

function mediaOf(items: readonly Item[]): Media[] {
  return items.flatMap((item) => (item.type === "user" && item.media) || []);
}
