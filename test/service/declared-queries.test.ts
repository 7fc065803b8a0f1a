import { globSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, test } from "vitest";
import { call, gate, showWidget, text } from "../../scripts/scripted-model/reply.ts";
import { newId } from "../../src/protocol/ids.ts";
import { LIMITS } from "../../src/protocol/limits.ts";
import { apiOf, dataOf, lastResults, useService } from "../support/api.ts";
import { upload } from "../support/files.ts";

const service = useService();
const api = apiOf(service);

const MARCH = "team,name,pay\nRed,Ada,10\nRed,Bob,20\nBlue,Cy,5";
const APRIL = "team,name,pay\nRed,Ada,100\nGreen,Di,7";
const table = "staff";
const measures = [{ op: "sum", column: "pay", as: "pay" }];
const total = { table, where: [{ column: "team", param: "team" }], measures };
const byTeam = { table, groupBy: ["team"], measures };

const declare = (queries, markup = "<p>Pay</p>") =>
  `<script type="text/queries">${JSON.stringify(queries)}</script>${markup}`;

async function withFile() {
  const conversation = await api.create();
  const file = await (await upload(service, conversation, "staff.csv", MARCH)).json();
  const replace = (csv) => upload(service, conversation, "next.csv", csv, { replaces: file.id });
  const remove = () => api.send("DELETE", `${conversation.path}/files/${file.id}`);
  return { conversation, replace, remove };
}

async function withWidget(queries = { total }, markup?) {
  const given = await withFile();
  const { conversation } = given;
  service.model.enqueue([showWidget("Pay", declare(queries, markup))]);
  const [{ widget }] = dataOf(await conversation.ask("Show pay"), "widget_end");
  const path = `${conversation.path}/widgets/${widget}`;
  return {
    ...given,
    path,
    run: (body, query = "") => api.json("POST", `${path}/queries${query}`, body),
    share: () => api.json("POST", "/v1/shares", { conversation: conversation.id, widget }),
  };
}

function viewerOf(link) {
  const viewer = apiOf(service, { "Vitrine-Viewer": newId() });
  return (body) => viewer.json("POST", `/s/${link.id}/queries`, body);
}

/** How many tables of rows the server keeps. While it runs, it locks its files and moves their logs. */
async function storedTables() {
  await service.kill();
  const tables = globSync(join(service.stateDir, "**/*DatasetObject/*.sqlite")).flatMap((file) => {
    using database = new DatabaseSync(file);
    return database.prepare("SELECT 1 FROM sqlite_master WHERE name LIKE 'rows%'").all();
  });
  await service.restart();
  return tables.length;
}

test("each version runs the queries that it declares, on the file as it is now", async () => {
  const { conversation, run, replace } = await withWidget();
  const red = { name: "total", params: { team: "Red" } };
  expect((await run(red)).rows).toEqual([{ pay: 30 }]);
  service.model.enqueue([
    call("edit_widget", { title: "Pay", edits: [{ old: "sum", new: "max" }] }),
  ]);
  await conversation.ask("The highest instead");
  expect((await run(red)).rows).toEqual([{ pay: 20 }]);
  expect((await run(red, "?version=1")).rows).toEqual([{ pay: 30 }]);
  await replace(APRIL);
  expect((await run(red)).rows).toEqual([{ pay: 100 }]);
});

test.each([
  ["a column that is not there", declare({ a: { table, groupBy: ["city"] } }), /Query "a".*city/],
  ["a field that is not there", declare({ a: { table, sql: "1" } }), /not valid.*sql/s],
  ["broken JSON", '<script type="text/queries">{"a":</script>', /not valid JSON/],
  ["an undeclared name", '<v-table query="b"></v-table>', /declares no query "b"/],
  [
    "a column that it does not give",
    declare({ total }, '<v-metric query="total" column="x">'),
    /no "x"/,
  ],
])("%s goes back to the model, and makes no version", async (_, code, message) => {
  const { conversation } = await withFile();
  service.model.enqueue([showWidget("Pay", code)]);
  await conversation.ask("Show pay");
  expect(lastResults(service.model)).toMatchObject([
    { is_error: true, content: expect.stringMatching(message) },
  ]);
  expect((await conversation.read()).widgets).toEqual([]);
});

describe("a link", () => {
  test("gives no column that no declared query returns", async () => {
    const link = await (await withWidget()).share();
    const run = viewerOf(link);
    const attempts = [
      { name: "total", columns: ["name"] },
      { name: "total", query: { table, columns: ["name"] } },
      { name: "total", params: { columns: ["name"], groupBy: "name", name: "Ada" } },
      { name: "total", params: { team: "' UNION SELECT c1 FROM rows_1 --" } },
      { name: "total", params: { team: { column: "name" } } },
      { name: "total", params: { team: ["Red"] } },
      ...[table, "name", "__proto__", "constructor"].map((name) => ({ name })),
    ];
    for (const attempt of attempts) {
      const answer = await run(attempt);
      if (answer.error) expect(answer.error.code).toBe("invalid_request");
      else expect([[{ pay: 35 }], [{ pay: 0 }]]).toContainEqual(answer.rows);
      expect(JSON.stringify(answer)).not.toMatch(/Ada|Bob|Cy/);
    }
    const page = await (await service.fetch(link.url)).text();
    // A signature can spell any short word.
    expect(page.replace(/signature=[\w-]+/, "")).not.toContain("Ada");
  });

  test("keeps the data that it was shared with, until its owner updates it", async () => {
    const { share, replace, remove } = await withWidget();
    const link = await share();
    const payOf = async (team?) => (await viewerOf(link)({ name: "total", params: { team } })).rows;
    expect(await payOf()).toEqual([{ pay: 35 }]);
    await replace(APRIL);
    await api.send("PATCH", `/v1/shares/${link.id}`, { includeState: true });
    expect(await payOf("Red")).toEqual([{ pay: 30 }]);
    await api.send("PATCH", `/v1/shares/${link.id}`, { version: 1 });
    expect(await payOf()).toEqual([{ pay: 107 }]);
    await remove();
    expect(await payOf("Green")).toEqual([{ pay: 7 }]);
    expect((await share()).error.code).toBe("conflict");
    await api.send("DELETE", `/v1/shares/${link.id}`);
    expect((await viewerOf(link)({ name: "total" })).error.code).toBe("not_found");
  });

  test("holds a removed file's rows only until it is revoked", async () => {
    const { share, remove } = await withWidget();
    const link = await share();
    await remove();
    const held = await storedTables();
    await api.send("DELETE", `/v1/shares/${link.id}`);
    expect(await storedTables()).toBe(held - 1);
  });

  test("does not come to list the columns of a wider file of the same name", async () => {
    const { conversation, share, remove } = await withWidget({ all: { table } });
    await remove();
    await upload(service, conversation, "staff.csv", "team,name,pay,illness\nRed,Ada,1,flu");
    const { rows } = await viewerOf(await share())({ name: "all" });
    expect(rows).toEqual([{ team: "Red", name: "Ada", pay: 1 }]);
  });

  test("limits new queries, and goes on answering those that it has cached", async () => {
    const run = viewerOf(await (await withWidget()).share());
    const ask = (team) => run({ name: "total", params: { team } });
    await ask("Red");
    let sent = 0;
    const burst = () =>
      Promise.all(
        Array.from({ length: LIMITS.viewerQueriesPerWindow + 1 }, () => ask(`${sent++}`)),
      );
    await expect
      .poll(async () => (await burst()).map(({ error }) => error?.code))
      .toContain("rate_limited");
    expect((await ask("Red")).rows).toEqual([{ pay: 30 }]);
  });

  test("is remixed without its rows, and then works on the user's own file", async () => {
    const link = await (await withWidget({ total, all: { table } })).share();
    const { id } = await api.json("POST", `/v1/shares/${link.id}/remix`);
    const path = `/v1/conversations/${id}`;
    const [widget] = (await api.json("GET", path)).widgets;
    const run = () => api.json("POST", `${path}/widgets/${widget.id}/queries`, { name: "total" });
    expect((await run()).error.message).toContain("No file");
    await upload(service, { path }, "staff.csv", APRIL);
    expect((await run()).rows).toEqual([{ pay: 107 }]);
    const own = await api.json("POST", "/v1/shares", { conversation: id, widget: widget.id });
    expect(own.queries.all.columns).toEqual(["team", "name", "pay"]);
  });
});

test("an exported file holds its first view, and not the rows of a drill-down", async () => {
  const people = { table, columns: ["name"], where: [{ column: "pay", param: "clicked" }] };
  const markup = '<select name="team" query="teams"></select><v-metric query="total"></v-metric>';
  const { path } = await withWidget({ teams: { table, groupBy: ["team"] }, total, people }, markup);
  const html = await (await api.send("GET", `${path}/export`)).text();
  expect(html).toContain('"rows":[{"pay":5}]');
  expect(html).not.toMatch(/"Ada"|"pay":3[05]/);
});

describe("a block", () => {
  const block = (component, query) =>
    call("render_component", { block: { component, props: {}, query } });
  const blocksIn = async (conversation) =>
    (await conversation.read()).turns[0].parts.filter(({ type }) => type === "block");

  test("takes its data from a query, and follows the file, also in static HTML", async () => {
    const { conversation, replace, remove } = await withFile();
    const lines = { ...byTeam, groupBy: ["name", "team"] };
    service.model.enqueue([
      block("bar_chart", byTeam),
      block("data_table", byTeam),
      block("line_chart", lines),
    ]);
    await conversation.ask("Pay by team");
    const [bars, , line] = await blocksIn(conversation);
    expect(bars.props).toEqual({ labels: ["Blue", "Red"], values: [5, 30] });
    expect(line.props.series).toEqual([
      { name: "Blue", values: [null, null, 5] },
      { name: "Red", values: [10, 20, null] },
    ]);

    const requests = service.model.requests.length;
    const stream = await conversation.follow((await conversation.read()).eventId);
    await replace(APRIL);
    expect((await stream.until("reset")).data.turns[0].parts[0].props.values).toEqual([7, 100]);
    await stream.close();
    expect(await (await api.send("GET", `${conversation.path}/turns/1/html`)).text()).toContain(
      "Green",
    );
    expect(service.model.requests).toHaveLength(requests);
    await remove();
    expect((await blocksIn(conversation))[0].status).toBe("invalid");
  });

  test("follows a file that is replaced while its turn is running", async () => {
    const { conversation, replace } = await withFile();
    const held = gate();
    service.model.enqueue([block("bar_chart", byTeam)], [text("There", held)]);
    await conversation.begin("Pay by team");
    await held.reached;
    await replace(APRIL);
    held.open();
    await expect.poll(async () => (await blocksIn(conversation))[0].props.values).toEqual([7, 100]);
  });

  test("with a query that is not valid is invalid, and the model is told why", async () => {
    const { conversation } = await withFile();
    service.model.enqueue([block("bar_chart", { table, groupBy: ["city"] })]);
    await conversation.ask("Pay by city");
    expect((await blocksIn(conversation))[0].status).toBe("invalid");
    expect(lastResults(service.model)[0].content).toContain("city");
  });

  test("is not forced before the model has had a chance to look at the tables", async () => {
    await api.send("PATCH", "/v1/tenant/settings", { mode: "components" });
    await service.restart({ MODEL: "claude-sonnet-4-6" });
    const { conversation } = await withFile();
    service.model.enqueue([text("Hm.")], [block("bar_chart", byTeam)]);
    await conversation.ask("Pay by team");
    const choices = service.model.requests.map(({ tool_choice }) => tool_choice?.name);
    expect(choices.slice(0, 2)).toEqual([undefined, "render_component"]);
  });
});
