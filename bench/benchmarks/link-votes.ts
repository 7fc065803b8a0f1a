import { isDeepStrictEqual } from "node:util";
import { newId } from "../../src/protocol/ids.ts";
import type { LinkNews } from "../../src/protocol/link-socket.ts";
import type { Benchmark, Row } from "../benchmark.ts";
import { clientOf } from "../client.ts";
import { type Product, startProduct } from "../product.ts";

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

async function poll(product: Product, viewers: number): Promise<Row> {
  const url = await product.share("<p>A poll</p>");
  const secrets = Array.from({ length: viewers }, () => newId());
  const changers = Math.ceil(viewers / 3);
  const totals = { first: viewers - changers, second: changers };
  const sockets = await Promise.all(secrets.map((secret) => listen(url, secret, totals)));

  async function vote(secret: string, index: number): Promise<void> {
    const viewer = clientOf(url, { "vitrine-viewer": secret });
    for (const value of index < changers ? ["first", "second"] : ["first"]) {
      await viewer.text(`${url}/storage`, { op: "set", scope: "tally", key: "q", value });
    }
  }

  const cost = await product.costOf(() => Promise.all(secrets.map(vote)));
  const counted = performance.now();
  const heard = Math.max(counted, ...(await Promise.all(sockets.map(({ exact }) => exact))));
  return { viewers, votes: viewers + changers, ...cost, "then all heard ms": heard - counted };
}

export default {
  description: "viewers with open sockets vote at once, and a third change their vote",
  async *run() {
    await using product = await startProduct();
    await poll(product, 100);
    for (const viewers of [100, 1000]) yield await poll(product, viewers);
  },
} satisfies Benchmark;
