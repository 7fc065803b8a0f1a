// The file that a frame loads, ahead of the widget's own scripts, if the widget declares queries.
import type { DeclaredQueries } from "../../protocol/declared-queries.ts";
import { QUERIES_TYPE } from "../../protocol/libraries.ts";
import type { QueryParams, QueryResult } from "../../protocol/query.ts";
import { paramsFrom, paramsOf, plainCall, queryNamed } from "../../protocol/query-calls.ts";
import { readValues } from "../elements/inputs.ts";
import { delayReport } from "../libraries/served/frame.ts";
import { Ahead, type Send } from "./ahead.ts";
import { choicesOf } from "./choices.ts";
import { bindFigure, bindOptions } from "./elements.ts";
import { Feed, type Listener } from "./feed.ts";
import { showTrouble } from "./notes.ts";

declare const vitrine: {
  /** The runtime's, which takes a call as JSON. */
  query: Send;
  inputs(update: () => void): void;
};

const script = document.querySelector(`script[type="${QUERIES_TYPE}"]`);
const declared: DeclaredQueries = JSON.parse(script?.textContent ?? "{}");
const send = vitrine.query;
const ahead = new Ahead(send);
const lastCalls = new Map<string, Promise<unknown>>();
const feeds = new Map<string, Feed>();
let started = false;

function callOf(name: string, params?: QueryParams): string {
  return JSON.stringify(plainCall(queryNamed(declared, name), { name, params }));
}

/** Answers to one query come in the order of its calls, so a late one cannot hide a newer. */
async function query(name: string, params?: QueryParams): Promise<QueryResult> {
  const answer = send(callOf(name, params));
  const inTurn = Promise.allSettled([lastCalls.get(name), answer]).then(() => {});
  lastCalls.set(name, inTurn);
  if (!started) delayReport(inTurn);
  await inTurn;
  return answer;
}

function listen(name: string, listener: Listener): void {
  queryNamed(declared, name);
  const feed = feeds.get(name) ?? new Feed(ahead.send, showFailures);
  feeds.set(name, feed);
  feed.listen(listener);
  if (started) update();
}

function showFailures(): void {
  showTrouble([...feeds.values()].find(({ failure }) => failure)?.failure);
}

function update(names = [...feeds.keys()]): Promise<unknown> {
  const params = paramsFrom(readValues(document));
  return Promise.all(names.map((name) => feeds.get(name)?.run(callOf(name, params))));
}

/** A menu takes the focus as it opens, some time before a choice is made. */
function anticipate({ target }: FocusEvent): void {
  const control = target as HTMLInputElement;
  const values = readValues(document);
  const names = [...feeds.keys()].filter((name) =>
    paramsOf(queryNamed(declared, name)).includes(control.name),
  );
  const others = choicesOf(control).filter((choice) => choice !== values[control.name]);
  const calls = others.flatMap((choice) => {
    const params = paramsFrom({ ...values, [control.name]: choice });
    return names.map((name) => callOf(name, params));
  });
  ahead.fetch(calls);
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
  addEventListener("focusin", anticipate);
  addEventListener("focusout", () => ahead.forget());
  vitrine.inputs(() => update());
  await update();
}

/** The widget gets a copy, since it may sort or change the rows that others draw too. */
function follow(name: string, draw: Listener["draw"]): void {
  listen(name, { draw: (result) => draw(structuredClone(result)) });
}

Object.assign(vitrine, { query, follow });
document.addEventListener("DOMContentLoaded", () => delayReport(start().catch(reportError)));
