/** Long enough for the browser to have begun saving. */
const DOWNLOAD_URL_MS = 60_000;

export function saveFile(file: Blob, name: string): void {
  // The URL has the host's origin, so it must never be of a type that a browser would run.
  const href = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name || "download" }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_MS);
}
