export const SECURITY_SCHEMES = {
  userToken: {
    type: "http",
    scheme: "bearer",
    description:
      "A short-lived token from `POST /v1/tokens`. It is one user's, and fit for a page. A key that was made with a `user` has the same rights.",
  },
  apiKey: {
    type: "http",
    scheme: "bearer",
    description: "A tenant's key, `vk_…`, with an admin's rights. Keep it on a server.",
  },
  adminToken: {
    type: "http",
    scheme: "bearer",
    description: "The deployment's `ADMIN_TOKEN`, which makes and manages tenants.",
  },
  session: {
    type: "apiKey",
    in: "cookie",
    name: "__Host-vitrine_session",
    description: "The app's own cookie. It is refused from any other origin.",
  },
  operatorSession: {
    type: "apiKey",
    in: "cookie",
    name: "__Host-vitrine_operator",
    description: "The cookie of the operator's page. It is refused from any other origin.",
  },
} as const;

interface Group {
  name: string;
  paths: RegExp;
  /** Any one of these will do. With none, the routes are public. */
  credentials: (keyof typeof SECURITY_SCHEMES)[];
}

const MEMBER: Group["credentials"] = ["userToken", "apiKey", "session"];

const OTHER: Group = { name: "Service", paths: /^/, credentials: [] };

/** The guards go by path, and so do these. A route is in the first group that it matches. */
export const GROUPS: Group[] = [
  { name: "Conversations", paths: /^\/v1\/conversations(\/\{id\})?$/, credentials: MEMBER },
  { name: "Turns", paths: /^\/v1\/conversations\/\{id\}\/(?!widgets|files)/, credentials: MEMBER },
  { name: "Widgets", paths: /^\/v1\/conversations\/\{id\}\/widgets/, credentials: MEMBER },
  { name: "Files", paths: /^\/v1\/conversations\/\{id\}\/files/, credentials: MEMBER },
  { name: "Links", paths: /^\/v1\/shares/, credentials: MEMBER },
  { name: "Viewing a link", paths: /^\/s\//, credentials: [] },
  { name: "Tokens", paths: /^\/v1\/tokens/, credentials: ["apiKey"] },
  { name: "Signing in", paths: /^\/v1\/auth\//, credentials: [] },
  { name: "Tenant", paths: /^\/v1\/tenant\//, credentials: ["apiKey", "session"] },
  { name: "Operator", paths: /^\/v1\/admin\//, credentials: ["adminToken", "operatorSession"] },
  { name: "Account", paths: /^\/v1\//, credentials: MEMBER },
  { name: "MCP", paths: /^\/mcp/, credentials: ["userToken", "apiKey"] },
  OTHER,
];

export function groupOf(path: string): Group {
  return GROUPS.find(({ paths }) => paths.test(path)) ?? OTHER;
}
