import type { StorageScope } from "./storage.ts";

/** All that an exported file knows of its widget. It stands in the file as JSON. */
export interface OfflineWidget {
  /** Names the file's part of the browser's storage. */
  id: string;
  title: string;
  code: string;
  brand?: { light: string; dark?: string };
  /** The text of each library file that the code may load. */
  libraries: Record<string, string>;
  licences: string;
  /** What its storage starts from. */
  state: Partial<Record<StorageScope, [key: string, value: unknown][]>>;
}
