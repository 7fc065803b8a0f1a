import { Agent, FormData, request } from "undici";

// Node, unlike a browser, does not resolve *.localhost. Here every name leads to loopback.
export const dispatcher = new Agent({
  connect: { lookup: (_name, _options, done) => done(null, [{ address: "127.0.0.1", family: 4 }]) },
});

export type Client = ReturnType<typeof clientOf>;

export const bearer = (token: string) => ({ Authorization: `Bearer ${token}` });

/** Lighter than `fetch`, and asks for no compression. It throws unless an answer is a success. */
export function clientOf(origin: string, headers: Record<string, string> = {}) {
  async function open(path: string, sent?: object) {
    const isForm = sent instanceof FormData;
    const { statusCode, body } = await request(new URL(path, origin), {
      dispatcher,
      method: sent ? "POST" : "GET",
      headers: isForm ? headers : { "Content-Type": "application/json", ...headers },
      body: isForm ? sent : JSON.stringify(sent),
    });
    if (statusCode >= 300) throw new Error(`${path} answered ${statusCode}: ${await body.text()}`);
    return body;
  }
  const text = async (path: string, sent?: object) => (await open(path, sent)).text();

  return {
    text,
    json: async (path: string, sent?: object) => JSON.parse(await text(path, sent)),
    /** Attaches a table, and gives the number of its rows. */
    async upload(conversation: string, file: File): Promise<number> {
      const form = new FormData();
      form.set("file", file);
      return JSON.parse(await text(`${conversation}/files`, form)).tables[0].rows;
    },
    async stream(path: string, sent: object, onText: (text: string) => void): Promise<void> {
      const decoder = new TextDecoder();
      for await (const bytes of await open(path, sent)) {
        onText(decoder.decode(bytes, { stream: true }));
      }
    },
  };
}
