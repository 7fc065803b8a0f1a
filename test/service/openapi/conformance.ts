import Ajv from "ajv/dist/2020.js";
import { expect } from "vitest";
import { eventsOf } from "../../support/api.ts";

const pointer = (...keys) => keys.map((key) => encodeURIComponent(key.replaceAll("/", "~1")));

/** Returns a check that a response is one of those that the document gives for its operation. */
export function conformanceTo(document) {
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(document, "api");

  return async (method, path, response) => {
    const label = `${method} ${path} ${response.status}`;
    const { responses } = document.paths[path][method];
    const status = response.status in responses ? String(response.status) : "default";
    if (response.status < 400) expect(status, label).not.toBe("default");
    expect(responses, label).toHaveProperty([status]);
    const { content } = responses[status];
    if (!content) return;

    const [type] = response.headers.get("Content-Type").split(";");
    expect(Object.keys(content), label).toContain(type);
    const place = pointer("paths", path, method, "responses", status, "content", type, "schema");
    const validate = ajv.getSchema(`api#/${place.join("/")}`);
    const values = await valuesOf(response, type);
    for (const value of values) expect(validate(value) || validate.errors, label).toBe(true);
    return values;
  };
}

async function valuesOf(response, type) {
  if (type === "application/json") return [await response.json()];
  if (type !== "text/event-stream") return [await response.text()];
  const events = await (await eventsOf(response)).all();
  return events.map(({ type, id, data }) => ({ event: type, id, data }));
}
