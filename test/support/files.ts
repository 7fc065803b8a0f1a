/** Posts a file as a browser would, or with `replaces`, puts it in another's place. */
export async function upload(service, conversation, name, contents, more = {}) {
  const { type, query = "", replaces, headers } = more;
  const form = new FormData();
  form.set("file", new File([contents], name, { type }));
  const encoded = new Response(form);
  return service.fetch(`${conversation.path}/files${replaces ? `/${replaces}` : ""}${query}`, {
    method: replaces ? "PUT" : "POST",
    headers: { "Content-Type": encoded.headers.get("Content-Type"), ...headers },
    body: await encoded.bytes(),
  });
}

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==",
  "base64",
);
