import { LIBRARY_PATH } from "../protocol/libraries.ts";

const FILE = /^\w[\w.-]*(\/\w[\w.-]*){1,6}$/;
const files = new Map<string, Promise<Blob | undefined>>();

/**
 * A library's file for a widget's frame, downloaded once for the whole page. Sandboxed frames have
 * no HTTP cache, so each would otherwise download its own. `file` comes from the frame: untrusted.
 */
export function fetchLibrary(widgetUrl: string, file: string): Promise<Blob | undefined> {
  if (!FILE.test(file)) return Promise.resolve(undefined);
  const blob = files.get(file) ?? download(new URL(LIBRARY_PATH + file, widgetUrl));
  files.set(file, blob);
  blob.then((found) => found || files.delete(file));
  return blob;
}

function download(url: URL): Promise<Blob | undefined> {
  return fetch(url, { credentials: "omit" })
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
}
