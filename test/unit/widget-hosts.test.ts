import { expect, test } from "vitest";
import { isWidgetOrigin } from "../../src/widget-origin/hosts.ts";

test.each([
  ["https://a.w.example/w/", "https://*.w.example"],
  ["https://a-w.example/w/", "https://*-W.example:443/"],
  ["https://w.example/w/", "https://w.example"],
])("%s is on the widget origin %s", (url, pattern) => {
  expect(isWidgetOrigin(url, pattern)).toBe(true);
});

test.each([
  ["https://w.example/w/", "https://*.w.example"],
  ["https://a.w.example/w/", "https://w.example"],
  ["https://a.w.example.org/w/", "https://*.w.example"],
  ["http://a.w.example/w/", "https://*.w.example"],
])("%s is not on the widget origin %s", (url, pattern) => {
  expect(isWidgetOrigin(url, pattern)).toBe(false);
});
