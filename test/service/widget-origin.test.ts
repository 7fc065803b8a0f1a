import { expect, test } from "vitest";
import { signWidgetUrl } from "../../src/protocol/widget-url.ts";
import { useService } from "../support/api.ts";

const SECRET = "a secret for widget URLs, long enough to be one";
const service = useService({ vars: { WIDGET_URL_SECRET: SECRET } });

function signed({ label = "a", secret = SECRET, ...grant } = {}) {
  const origin = service.url.replace("//", `//${label}.widgets.`);
  const expires = Math.floor(Date.now() / 1000) + 60;
  return signWidgetUrl(origin, { ancestors: [service.url], cdn: false, expires, ...grant }, secret);
}

test("the wrapper comes with a policy that sandboxes it and names who may frame it", async () => {
  const { status, headers } = await service.fetch(signed());
  const policy = headers.get("Content-Security-Policy");
  expect(status).toBe(200);
  expect(policy.split("; ")).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "frame-src 'none'",
      "form-action 'none'",
      "sandbox allow-scripts allow-forms",
      `frame-ancestors ${service.url}`,
    ]),
  );
  expect(policy).not.toContain("https:");
  expect(headers.get("Connection-Allowlist")).toBe("(response-origin)");
});

test("the public CDNs are allowed only when the URL grants them", async () => {
  const { headers } = await service.fetch(signed({ cdn: true }));
  expect(headers.get("Content-Security-Policy")).toContain("https://unpkg.com");
  expect(headers.get("Connection-Allowlist")).toContain("https://unpkg.com");
});

test.each([
  ["has expired", () => signed({ expires: 1 }), 403],
  ["was signed with another key", () => signed({ secret: "another" }), 403],
  ["was changed", () => signed({ document: "a/1" }).replace("a/1", "a/2"), 403],
  ["has no signature", () => signed().split("&signature")[0], 403],
  ["is on a foreign host", () => signed({ label: "a.b" }), 403],
  ["names a version that is gone", () => signed({ document: "gone/1" }), 404],
])("a URL that %s is refused", async (_, url, status) => {
  expect((await service.fetch(url())).status).toBe(status);
});
