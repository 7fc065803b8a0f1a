/** Both are always given, because an SDK takes whichever is missing from the environment. */
export interface Endpoint {
  apiKey: string;
  baseUrl: string;
}

export type Effort = "low" | "medium" | "high" | "xhigh" | "max";
