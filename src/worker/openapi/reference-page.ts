import { html } from "hono/html";
import { type ApiDocument, ERRORS, INTRODUCTION } from "./document.ts";
import { drawFields, drawProse, drawSchema, type Html, type Schema } from "./draw-schema.ts";
import { SECURITY_SCHEMES } from "./groups.ts";

type Content = Record<string, { schema: Schema }>;

interface Operation {
  method: string;
  path: string;
  operationId: string;
  tags: string[];
  summary: string;
  description?: string;
  security: object[];
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

/** The whole document as one page with no script. */
export function referencePage({ info, paths = {}, tags = [], components }: ApiDocument): Html {
  const operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, rest]): Operation => ({ method, path, ...rest })),
  );
  const schemas = Object.entries(components?.schemas ?? {}) as [string, Schema][];
  const isEvent = ([name]: [string, Schema]) => name.startsWith("Event.");
  const others = schemas.filter((schema) => !isEvent(schema));
  const sections: [title: string, body: Html | Html[]][] = [
    ["Credentials", drawCredentials()],
    ...tags.map(({ name }): [string, Html[]] => [
      name,
      operations.filter(({ tags }) => tags.includes(name)).map(drawOperation),
    ]),
    ["Events", schemas.filter(isEvent).map(drawNamed)],
    ["Errors", drawErrors()],
    ["Schemas", others.sort(([a], [b]) => a.localeCompare(b)).map(drawNamed)],
  ];
  const anchor = (title: string) => title.toLowerCase().replaceAll(" ", "-");
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${info.title}</title>
<link rel="icon" href="/favicon.svg" type="image/svg+xml">
<link rel="stylesheet" href="/build/reference.css">
<nav aria-label="Sections">${sections.map(([title]) => html`<a href="#${anchor(title)}">${title}</a>`)}</nav>
<main>
<h1>${info.title}</h1>
<p>${drawProse(INTRODUCTION)} This page is drawn from <a href="/openapi.json">openapi.json</a>.</p>
${sections.map(([title, body]) => html`<section><h2 id="${anchor(title)}">${title}</h2>${body}</section>`)}
</main>
</html>`;
}

function drawOperation(operation: Operation): Html {
  const { method, path, parameters = [], requestBody, responses } = operation;
  const credentials = operation.security.flatMap(Object.keys);
  const fields = drawFields(
    parameters
      .filter((parameter) => parameter.in !== "path")
      .map(({ name, schema, required, in: place }) => ({
        name,
        schema,
        note: required ? place : `${place}, optional`,
      })),
  );
  const answers = Object.entries(responses)
    .filter(([status]) => status !== "default")
    .map(
      ([status, { description, content }]) =>
        html`<h3>Answer ${status}</h3><p>${drawProse(description)}</p>${drawContent(content)}`,
    );
  return html`<details id="${operation.operationId}">
<summary><b data-method="${method}">${method.toUpperCase()}</b> <code>${breakable(path)}</code> <span>${operation.summary}</span></summary>
<p>${drawProse(operation.description)} Credential: ${credentials.join(" or ") || "none"}.</p>
${fields && html`<h3>Parameters</h3>${fields}`}
${requestBody && html`<h3>Body</h3>${drawContent(requestBody.content)}`}
${answers}
</details>`;
}

function drawContent(content: Content = {}): Html[] {
  return Object.entries(content).map(
    ([type, { schema }]) =>
      html`<div><code class="name">${type}</code> ${drawSchema(schema)}</div>`,
  );
}

function drawNamed([name, schema]: [string, Schema]): Html {
  const data = name.startsWith("Event.") && schema.properties?.data;
  const shown = data ? { ...data, description: schema.description } : schema;
  return html`<article id="${name}"><h3>${name.replace("Event.", "")}</h3> ${drawSchema(shown)}</article>`;
}

function drawCredentials(): Html {
  const rows = Object.entries(SECURITY_SCHEMES).map(
    ([name, { description }]) =>
      html`<li><code class="name">${name}</code><p>${drawProse(description)}</p></li>`,
  );
  return html`<ul class="fields">${rows}</ul>`;
}

function drawErrors(): Html {
  const rows = ERRORS.map(
    ({ code, status, meaning }) =>
      html`<li><code class="name">${code}</code> <small>${status}</small><p>${drawProse(meaning)}</p></li>`,
  );
  return html`<p>A refused request answers <code>{"error": {"code", "message"}}</code>. A turn that fails after it has begun has the same <code>error</code> in its <code>turn_end</code>.</p>
<ul class="fields">${rows}</ul>`;
}

/** On a narrow screen, a path wraps between its segments. */
function breakable(path: string): Html[] {
  return path.split(/(?=\/)/).map((segment) => html`<wbr>${segment}`);
}
