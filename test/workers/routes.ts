import { pages } from "../../src/worker/routes/pages.ts";

// Middleware is listed for all methods under a wildcard, and the pages are static files.
const isGuard = ({ method, path }) => method === "ALL" && path.endsWith("*");
const isPage = ({ handler }) => pages.routes.some((page) => page.handler === handler);

/** A route is listed once for each of its handlers. */
export const apiRoutesOf = ({ routes }) => routes.filter((it) => !isGuard(it) && !isPage(it));
