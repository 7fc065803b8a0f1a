/** The file, beside the state, that says what it holds. */
export const MANIFEST = "manifest.json";

/** A request that changes nothing. */
export interface Reading {
  path: string;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: unknown;
}

/** What depends on the port, the clock or the process, and not on the state. */
const PASSING = ["url", "eventId", "revision", "month", "warning"];

export async function take(origin: string, { path, headers, body }: Reading): Promise<unknown> {
  const response = await fetch(origin + path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", ...headers },
    body: JSON.stringify(body),
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  if (!response.headers.get("Content-Type")?.includes("json")) return text;
  return JSON.parse(text, (key, value) => (PASSING.includes(key) ? undefined : value));
}
