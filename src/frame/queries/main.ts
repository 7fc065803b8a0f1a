// The file that a frame loads, ahead of the widget's own scripts, if the widget declares queries.
import type { DeclaredQueries, QueryCall } from "../../protocol/declared-queries.ts";
import { QUERIES_TYPE } from "../../protocol/libraries.ts";
import type { QueryParams, QueryResult } from "../../protocol/query.ts";
import { paramsFrom, plainCall, queryNamed } from "../../protocol/query-calls.ts";
import { readValues } from "../elements/inputs.ts";
import { delayReport } from "../libraries/served/frame.ts";
import { bindFigure, bindOptions } from "./elements.ts";
import { Feed, type Listener } from "./feed.ts";
import { showTrouble } from "./notes.ts";

declare const vitrine: {
  /** The runtime's, which takes a call as JSON. */
  query(json: string): Promise<QueryResult>;
  inputs(update: () => void): void;
};

const script = document.querySelector(`script[type="${QUERIES_TYPE}"]`);
const declared: DeclaredQueries = JSON.parse(script?.textContent ?? "{}");
const send = vitrine.query;
const lastCalls = new Map<string, Promise<unknown>>();
const feeds = new Map<string, Feed>();
let started = false;

function callOf(name: string, params?: QueryParams): QueryCall {
  return plainCall(queryNamed(declared, name), { name, params });
}

/** Answers to one query come in the order of its calls, so a late one cannot hide a newer. */
async function query(name: string, params?: QueryParams): Promise<QueryResult> {
  const answer = send(JSON.stringify(callOf(name, params)));
  const inTurn = Promise.allSettled([lastCalls.get(name), answer]).then(() => {});
  lastCalls.set(name, inTurn);
  if (!started) delayReport(inTurn);
  await inTurn;
  return answer;
}

function listen(name: string, listener: Listener): void {
  queryNamed(declared, name);
  const feed = feeds.get(name) ?? new Feed(send, showFailures);
  feeds.set(name, feed);
  feed.listen(listener);
  if (started) update();
}

function showFailures(): void {
  showTrouble([...feeds.values()].find(({ failure }) => failure)?.failure);
}

function update(names = [...feeds.keys()]): Promise<unknown> {
  const params = paramsFrom(readValues(document));
  return Promise.all(
    names.map((name) => feeds.get(name)?.run(JSON.stringify(callOf(name, params)))),
  );
}

async function start(): Promise<void> {
  const nameOf = (element: Element) => element.getAttribute("query") ?? "";
  const selects = [...document.querySelectorAll<HTMLSelectElement>("select[query]")];
  for (const select of selects) listen(nameOf(select), bindOptions(select));
  for (const figure of document.querySelectorAll(":is(v-chart, v-table, v-metric)[query]")) {
    listen(nameOf(figure), bindFigure(figure, queryNamed(declared, nameOf(figure))));
  }
  // A remembered choice can be restored only once it is among the options.
  await update(selects.map(nameOf));
  started = true;
  // Heard early too, so that the queries do not wait behind the saving of the controls.
  addEventListener("input", () => update(), true);
  vitrine.inputs(() => update());
  await update();
}

const follow = (name: string, draw: Listener["draw"]) => listen(name, { draw });
Object.assign(vitrine, { query, follow });
document.addEventListener("DOMContentLoaded", () => delayReport(start().catch(reportError)));
