import { Agent, fetch } from "undici";
import { startScratchService } from "../../scripts/server/scratch.ts";

// Node, unlike a browser, does not resolve *.localhost. Here every name leads to loopback.
const dispatcher = new Agent({
  connect: { lookup: (_name, _options, done) => done(null, [{ address: "127.0.0.1", family: 4 }]) },
  pipelining: 0,
});

export const fetchFrom = (base) => (target, init?) =>
  fetch(new URL(target, base), { ...init, dispatcher });

// Tests share one user and fail many turns on purpose, so the breaker lets every turn through.
const NO_PAUSE = { BREAKER_PAUSE_SECONDS: "0" };

/** The real local server with the scripted model. `fetch` takes a path or a whole URL. */
export async function startService(options?) {
  const service = await startScratchService({
    ...options,
    vars: { ...NO_PAUSE, ...options?.vars },
  });
  return {
    ...service,
    restart: (vars = options?.vars) => service.restart({ ...NO_PAUSE, ...vars }),
    fetch: fetchFrom(service.url),
  };
}
