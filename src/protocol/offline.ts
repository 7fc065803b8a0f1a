import type { QueryResult } from "./query.ts";
import type { StorageScope } from "./storage.ts";
import type { Brand } from "./tenant-settings.ts";

/** All that an exported file knows of its widget. It stands in the file as JSON. */
export interface OfflineWidget {
  /** Names the file's part of the browser's storage. */
  id: string;
  title: string;
  code: string;
  brand?: Brand;
  /** The text of each library file that the code may load. */
  libraries: Record<string, string>;
  licences: string;
  /** If it declares queries, the results for its first view, by each call as JSON. */
  results?: Record<string, QueryResult>;
  /** What its storage starts from. */
  state: Partial<Record<StorageScope, [key: string, value: unknown][]>>;
}
