import { html } from "hono/html";

export type Html = ReturnType<typeof html>;

/** What the reference page shows of a JSON Schema. */
export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  format?: string;
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  oneOf?: Schema[];
  anyOf?: Schema[];
  allOf?: Schema[];
  minimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
}

export interface Field {
  name: string;
  schema: Schema;
  note?: string | false;
}

/** Text whose only markup is `code`. */
export function drawProse(text = ""): Html {
  return html`${text.split("`").map((part, i) => (i % 2 ? html`<code>${part}</code>` : part))}`;
}

export function drawFields(fields: Field[]): Html | false {
  const rows = fields.map(
    ({ name, schema, note }) =>
      html`<li><code class="name">${name}</code> ${note && html`<small>${note}</small>`} ${drawSchema(schema)}</li>`,
  );
  return rows.length > 0 && html`<ul class="fields">${rows}</ul>`;
}

export function drawSchema(schema: Schema): Html {
  const description = schema.description && html`<p>${drawProse(schema.description)}</p>`;
  return html`<span class="type">${typeOf(schema)}${boundsOf(schema)}</span>${description}${innardsOf(schema)}`;
}

function typeOf(schema: Schema): Html | string {
  const { $ref, items, allOf, format, type = "any" } = schema;
  const name = $ref?.split("/").at(-1);
  const values = "const" in schema ? [schema.const] : schema.enum;
  if (name) return html`<a href="#${name}">${name}</a>`;
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (items) return html`list of ${typeOf(items)}`;
  if (allOf) return html`${allOf.map((part, i) => html`${i > 0 && " and "}${typeOf(part)}`)}`;
  if (schema.oneOf ?? schema.anyOf) return "one of";
  return format === "binary" ? "file" : [type].flat().join(" or ");
}

function boundsOf({ minimum, maximum, maxLength, maxItems, default: usual }: Schema): string {
  const figure = (value: number) => value.toLocaleString("en");
  const bounds = [
    minimum !== undefined && `from ${figure(minimum)}`,
    maximum !== undefined && `up to ${figure(maximum)}`,
    maxLength !== undefined && `up to ${figure(maxLength)} characters`,
    maxItems !== undefined && `up to ${figure(maxItems)} items`,
    usual !== undefined && `${JSON.stringify(usual)} by default`,
  ];
  return bounds.map((bound) => (bound ? `, ${bound}` : "")).join("");
}

function innardsOf(schema: Schema): Html | false {
  const { properties = {}, required, additionalProperties: others, items, allOf } = schema;
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices) {
    return html`<ul class="choices">${choices.map((one) => html`<li>${drawSchema(one)}</li>`)}</ul>`;
  }
  if (items) return innardsOf(items);
  if (allOf) return html`${allOf.map(innardsOf)}`;
  return drawFields([
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      schema,
      note: !required?.includes(name) && "optional",
    })),
    ...(typeof others === "object" ? [{ name: "…", schema: others, note: "any key" }] : []),
  ]);
}
