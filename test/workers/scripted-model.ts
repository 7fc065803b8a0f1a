import { afterAll, afterEach, beforeAll, expect, vi } from "vitest";
import { bothApis } from "../../scripts/scripted-model/apis.ts";
import { Director } from "../../scripts/scripted-model/director.ts";
import { UNPACED } from "../../scripts/scripted-model/perform.ts";

/** The scripted model answers this file's `fetch`. Any request that it refused fails its test. */
export function useScriptedModel() {
  const model = new Director({ pace: UNPACED });
  beforeAll(() => void vi.stubGlobal("fetch", fetchFrom(model)));
  afterAll(() => vi.unstubAllGlobals());
  afterEach(() => {
    const refusals = [...model.refusals];
    model.reset();
    expect(refusals).toEqual([]);
  });
  return model;
}

/** A `fetch` that reaches the scripted model. As a real one's, its body is a byte stream. */
const fetchFrom = (model) => async (url, init) => {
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
