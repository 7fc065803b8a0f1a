import type { WidgetTheme } from "../../protocol/bridge.ts";
import type { QueryCall } from "../../protocol/declared-queries.ts";
import type { QueryResult } from "../../protocol/query.ts";
import type { StateChange, StorageCall, StorageResult } from "../../protocol/storage.ts";

export type { WidgetTheme };

/** What is arriving: markup that paints, script that does not, or nothing more. */
export type WidgetPhase = "markup" | "script" | "live";

/** Why a widget was stopped. `message` is a sentence fit for the user and for the model. */
export interface WidgetStall {
  reason: "frozen" | "navigation" | "flood" | "focus" | "unavailable";
  message: string;
}

/** What happened when a version first ran. The errors are the widget's own text: untrusted. */
export interface RenderResult {
  errors: string[];
  height: number;
}

/** What a widget may ask of the page around it. */
export interface WidgetHost {
  /** Never called before `finish()` for a streamed widget. A rejection reaches the widget. */
  storage(call: StorageCall): Promise<StorageResult>;
  /** Runs a declared query. With `staged`, it is one of the version given to `replace`. */
  query?(call: QueryCall, asker: { staged: boolean }): Promise<QueryResult>;
  /** A fresh signed URL for this widget, when the last one has expired or did not load. */
  renewUrl(): Promise<string>;
  onPrompt?(text: string): void;
  onData?(data: unknown): void;
  /** Always http or https. Show where it leads, and open it on the user's own click. */
  onLink?(url: string): void;
  /** The widget follows other people's changes, so pass them to `announce`. */
  onWatch?(): void;
  onHeight?(height: number): void;
  /** Errors that came after the first report. */
  onError?(errors: string[]): void;
  onPhase?(phase: WidgetPhase): void;
  /** The frame is gone until `restart()` or `replace()`. */
  onStall?(stall: WidgetStall): void;
}

export interface WidgetOptions {
  /** An empty wrapper to stream into, or a stored version, which runs by itself. */
  url: string;
  /** The frame's accessible name. */
  title: string;
  theme: WidgetTheme;
  /** The height that it last had, which is kept until it has run. */
  height?: number;
  host: WidgetHost;
}

/** The promises never reject, and also settle when the widget stalls or is destroyed. */
export interface MountedWidget {
  /** Settles when the first version has run, be it stored or streamed. */
  readonly rendered: Promise<RenderResult>;
  /** Appends code, which paints at once and runs nothing. */
  write(code: string): void;
  /** The code that was written is complete: runs its scripts and opens the bridge. */
  finish(): Promise<RenderResult>;
  /** The code was cut off: keeps what is painted, and never runs it. */
  abandon(): void;
  /** Runs a new version unseen, then shows it, unless it has errors and the present one has none. */
  replace(code: string, options?: { force?: boolean }): Promise<RenderResult>;
  /** Loads the present version afresh, as after a stall. */
  restart(): void;
  /** Tells the widget what other people have changed. */
  announce(change: StateChange): void;
  /** Its charts and diagrams as the frame drew them, or nothing. Untrusted: see `readPictures`. */
  pictures(): Promise<string>;
  setTitle(title: string): void;
  setTheme(theme: WidgetTheme): void;
  /** Takes the container's height instead of the content's, for a side panel or full screen. */
  setFill(fill: boolean): void;
  destroy(): void;
}
