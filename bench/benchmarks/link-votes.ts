import { isDeepStrictEqual } from "node:util";
import { type ScratchService, startScratchService } from "../../scripts/server/scratch.ts";
import { newId } from "../../src/protocol/ids.ts";
import type { LinkNews } from "../../src/protocol/link-socket.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { clientOf, newLink } from "../links.ts";
import { cpuMs, round } from "../measure.ts";

/** Resolves once the socket is open. `exact` then gives the time at which it hears the totals. */
async function listen(url: string, secret: string, totals: object) {
  const socket = new WebSocket(`${url.replace("http", "ws")}/changes`, secret);
  const exact = new Promise<number>((resolve) => {
    socket.onmessage = ({ data }) => {
      const { tallies }: LinkNews = JSON.parse(data);
      if (isDeepStrictEqual(tallies?.[0]?.totals, totals)) resolve(performance.now());
    };
  });
  await new Promise((onopen, onerror) => Object.assign(socket, { onopen, onerror }));
  return { exact: exact.finally(() => socket.close()) };
}

async function poll(service: ScratchService, viewers: number): Promise<Row> {
  const { url } = await newLink(service, "<p>A poll</p>");
  await using client = clientOf(service, viewers);
  const secrets = Array.from({ length: viewers }, () => newId());
  const changers = Math.ceil(viewers / 3);
  const totals = { first: viewers - changers, second: changers };
  const sockets = await Promise.all(secrets.map((secret) => listen(url, secret, totals)));
  const vote = (secret: string, value: string) =>
    client.send(
      `${url}/storage`,
      { op: "set", scope: "tally", key: "q", value },
      { "vitrine-viewer": secret },
    );

  const [began, cpuBefore] = [performance.now(), cpuMs(service.pid())];
  await Promise.all(
    secrets.map(async (secret, index) => {
      await vote(secret, "first");
      if (index < changers) await vote(secret, "second");
    }),
  );
  const counted = performance.now();
  const heard = Math.max(...(await Promise.all(sockets.map(({ exact }) => exact))));
  return {
    viewers,
    votes: viewers + changers,
    allCountedMs: round(counted - began, 0),
    thenAllHeardMs: round(Math.max(heard - counted, 0), 0),
    cpuMs: round(cpuMs(service.pid()) - cpuBefore, 0),
  };
}

export default {
  description: "viewers with open sockets vote at once, and a third change their vote",
  async run() {
    const service = await startScratchService();
    await using _ = { [Symbol.asyncDispose]: service.stop };
    await poll(service, 100);
    return [await poll(service, 300), await poll(service, 1000)];
  },
} satisfies Benchmark;
