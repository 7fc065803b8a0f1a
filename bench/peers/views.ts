// Vitrine's own two Workers, behind bindings that count their use. `/counts` reads and clears them.
import widgets from "../../src/widget-origin/index.ts";
import app from "../../src/worker/index.ts";

const OBJECTS = ["CONVERSATIONS", "USERS", "TENANTS", "DIRECTORY", "SHARES", "DATASETS"];

let counts = { r2Reads: 0, objectCalls: 0 };

export default {
  fetch(request: Request, { WIDGETS }: { WIDGETS: R2Bucket }, context: ExecutionContext) {
    const { pathname, port } = new URL(request.url);
    if (pathname === "/counts") {
      const answer = Response.json(counts);
      counts = { r2Reads: 0, objectCalls: 0 };
      return answer;
    }
    const get = (key: string) => {
      counts.r2Reads++;
      return WIDGETS.get(key);
    };
    const getByName = () => {
      counts.objectCalls++;
      throw new Error("A view called an object.");
    };
    const env = {
      ...Object.fromEntries(OBJECTS.map((name) => [name, { getByName }])),
      WIDGETS: { get },
      WIDGET_ORIGIN: `http://*.views.localhost:${port}`,
      WIDGET_URL_SECRET: "the URL secret of the counted Workers",
      SIGNING_SECRET: "the signing secret of the counted Workers",
      ANTHROPIC_API_KEY: "never used",
      LOCAL: "true",
    };
    return (pathname.startsWith("/w/") ? widgets : app).fetch(request, env, context);
  },
};
