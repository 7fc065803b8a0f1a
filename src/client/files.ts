import type { Attachment, ReadOptions } from "../protocol/files.ts";
import type { Api } from "./api.ts";

export interface UploadOptions {
  /** The id of a file with the same columns, whose place this one takes. */
  replaces?: string;
  options?: ReadOptions;
  /** Hears the share that has been sent, from 0 to 1. Reading the file comes after that. */
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

/** The routes of one conversation's files. */
export function filesApi({ json, request }: Api, conversation: string) {
  const all = `/conversations/${encodeURIComponent(conversation)}/files`;
  const one = (id: string) => `${all}/${encodeURIComponent(id)}`;

  return {
    list: async () => (await json<{ files: Attachment[] }>("GET", all)).files,
    reread: (id: string, body: ReadOptions) => json<Attachment>("PATCH", one(id), { body }),
    remove: (id: string) => request("DELETE", one(id)),
    upload(file: File, { replaces, options = {}, onProgress, signal }: UploadOptions = {}) {
      const body = new FormData();
      body.set("file", file);
      const query = new URLSearchParams(options as Record<string, string>);
      const [method, path] = replaces ? ["PUT", one(replaces)] : ["POST", all];
      const send = onProgress && withProgress(onProgress);
      return json<Attachment>(method, `${path}?${query}`, { body, signal, send });
    },
  };
}

/** `fetch` cannot tell how much of a body has gone. */
function withProgress(onProgress: (share: number) => void) {
  return (url: string, { method = "POST", headers, body, signal }: RequestInit) =>
    new Promise<Response>((resolve, reject) => {
      signal?.throwIfAborted();
      const xhr = new XMLHttpRequest();
      xhr.open(method, url);
      for (const [name, value] of new Headers(headers)) xhr.setRequestHeader(name, value);
      xhr.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      xhr.onload = () => resolve(new Response(xhr.response, { status: xhr.status }));
      xhr.onerror = xhr.onabort = () => reject(new Error("The upload broke off."));
      signal?.addEventListener("abort", () => xhr.abort());
      xhr.send(body as FormData);
    });
}
