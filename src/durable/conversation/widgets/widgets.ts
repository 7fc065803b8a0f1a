import type { WidgetSummary } from "../../../protocol/conversation.ts";
import { notFound } from "../../../protocol/errors.ts";

export const WIDGETS_TABLE = `
  CREATE TABLE widgets (
    id        TEXT PRIMARY KEY,
    title     TEXT NOT NULL,
    title_key TEXT NOT NULL UNIQUE,
    version   INTEGER NOT NULL,
    versions  INTEGER NOT NULL,
    bytes     INTEGER NOT NULL,
    restored  INTEGER NOT NULL DEFAULT 0
  );`;

const SUMMARY = "id, title, version, versions";

/** Which widgets a conversation has, and which version of each is current. */
export class Widgets {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** The size of every version's source. */
  get bytes(): number {
    const query = "SELECT total(bytes) AS bytes FROM widgets";
    return this.#sql.exec<{ bytes: number }>(query).one().bytes;
  }

  all(): WidgetSummary[] {
    return this.#rows(`SELECT ${SUMMARY} FROM widgets ORDER BY rowid`);
  }

  find(title: string): WidgetSummary | undefined {
    return this.#rows(`SELECT ${SUMMARY} FROM widgets WHERE title_key = ?`, keyOf(title))[0];
  }

  /** The widget as of one of its versions: by default, the current one. */
  get(id: string, version?: number): WidgetSummary {
    const [widget] = this.#rows(`SELECT ${SUMMARY} FROM widgets WHERE id = ?`, id);
    if (!widget) throw notFound("widget");
    if (version !== undefined && version > widget.versions) throw notFound("version");
    return { ...widget, version: version ?? widget.version };
  }

  publish(id: string, title: string, version: number, bytes: number): void {
    this.#sql.exec(
      `INSERT INTO widgets (id, title, title_key, version, versions, bytes)
       VALUES (?1, ?2, ?3, ?4, ?4, ?5)
       ON CONFLICT (id) DO UPDATE SET version = ?4, versions = ?4, bytes = bytes + ?5`,
      id,
      title,
      keyOf(title),
      version,
      bytes,
    );
  }

  restore(id: string, version: number): void {
    this.get(id, version);
    this.#sql.exec("UPDATE widgets SET version = ?, restored = 1 WHERE id = ?", version, id);
  }

  /** The restores that the model has not been told of. Each is given once. */
  takeRestored(): WidgetSummary[] {
    return this.#rows(`UPDATE widgets SET restored = 0 WHERE restored = 1 RETURNING ${SUMMARY}`);
  }

  #rows(query: string, ...bindings: string[]): WidgetSummary[] {
    return this.#sql.exec<WidgetSummary>(query, ...bindings).toArray();
  }
}

/** A model that wrote `q3_sales` may later write `Q3 Sales`, and mean the same widget. */
function keyOf(title: string): string {
  return title
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, " ");
}
