import { Hono } from "hono";

/** The least that a page can cost: a route that returns a constant. */
export default new Hono().get("*", (c) => c.html("<!doctype html><p>Hello"));
