import { bothApis } from "../../scripts/scripted-model/apis.ts";

/** A `fetch` that reaches the scripted model. As a real one's, its body is a byte stream. */
export const fetchFrom = (model) => async (url, init) => {
  const response = await bothApis(model)(new Request(url, init));
  const source = response.body.getReader();
  const body = new ReadableStream({
    type: "bytes",
    start: (stream) =>
      init.signal.addEventListener("abort", () => stream.error(init.signal.reason)),
    async pull(stream) {
      const { value } = await source.read();
      if (value) return stream.enqueue(new Uint8Array(value));
      stream.close();
      stream.byobRequest?.respond(0);
    },
    cancel: () => source.cancel(),
  });
  return new Response(body, response);
};
