import { Hono } from "hono";

/** The least that a page can cost: a route that returns so many characters. */
export default new Hono().get("/:length", (c) => c.html("a".repeat(Number(c.req.param("length")))));
