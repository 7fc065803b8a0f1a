import { createServer } from "node:http";

export const { VITRINE_URL = "http://localhost:8787" } = process.env;
const { VITRINE_KEY, PORT = 3000, TOKEN_SECONDS = 900 } = process.env;

/** All that a backend has to do. The key stays here, and the page gets one user's token. */
async function mintToken(user) {
  const response = await fetch(`${VITRINE_URL}/v1/tokens`, {
    method: "POST",
    headers: { Authorization: `Bearer ${VITRINE_KEY}`, "Content-Type": "application/json" },
    body: JSON.stringify({ user, ttlSeconds: Number(TOKEN_SECONDS) }),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).token;
}

/** Serves `POST /token`, and files given as `{ path: [type, content] }`. */
export function serve(files) {
  const server = createServer(async ({ method, url }, response) => {
    if (method === "POST" && url === "/token") {
      try {
        // In a real app, this is the id of whoever is signed in, from your own session.
        return response.end(await mintToken("example-user"));
      } catch (error) {
        console.error(`No token: ${error.message}`);
        return response.writeHead(502).end();
      }
    }
    if (!Object.hasOwn(files, url)) return response.writeHead(404).end();
    const [type, content] = files[url];
    response.writeHead(200, { "Content-Type": `${type}; charset=utf-8` }).end(content);
  });
  server.listen(PORT, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}`));
}
