// What the host page, the wrapper and a widget's runtime say to each other over MessagePorts.
// This runs in the browser, so messages are checked by hand rather than with Zod.
import { LIMITS } from "./limits.ts";
import type { StateChange, StorageResult } from "./storage.ts";

/** The wrapper posts this to its parent, with the port that carries everything else. */
export const WRAPPER_READY = "vitrine:ready";
/** The page that answers an expired or unknown URL posts this instead. */
export const WRAPPER_REFUSED = "vitrine:refused";

/** What both frames may do. Neither ever gets `allow-same-origin`. */
export const FRAME_PERMISSIONS = { sandbox: "allow-scripts allow-forms", allow: "fullscreen *" };

export interface WidgetTheme {
  scheme: "light" | "dark";
  /** Any CSS colour, for the accent. */
  brand?: string;
  /** Values for the kit's CSS variables, by their names. */
  variables?: Record<string, string | undefined>;
}

/** How a widget is shown. With `fill` it takes its container's height instead of its own. */
export interface View {
  theme: WidgetTheme;
  fill: boolean;
}

/** What a wrapper is served with. Without `code`, it waits for a stream. */
export interface ServedWidget {
  /** Where libraries come from. */
  origin: string;
  cdn: boolean;
  code?: string;
}

/** The answer to a `storage`, `query` or `library` message. */
export type Reply = { type: "reply"; id: number; result?: unknown; error?: string };

/** For a widget that has sent `watch`. */
type Changed = { type: "changed"; change: StateChange };

/** From the host to the wrapper. */
export type HostMessage =
  /** With `stored`, the wrapper runs the version that it was served with, if any. */
  | { type: "start"; view: View; stored: boolean }
  | { type: "view"; view: View }
  | { type: "write"; code: string }
  | { type: "finish" }
  | { type: "replace"; code: string; force: boolean }
  | { type: "ping" }
  /** The focus has gone into the frame. Was that the user? */
  | { type: "focused" }
  /** Asks for the widget's charts and diagrams, which come back in a message of the same type. */
  | { type: "pictures" }
  | Changed
  | Reply;

/** From the wrapper to the runtime. */
export type WrapperMessage =
  | { type: "open"; view: View; origin: string; cdn: boolean; streamed: boolean }
  | { type: "view"; view: View }
  | { type: "write"; code: string }
  /** `local` is what `localStorage` holds; without it, nothing is saved. */
  | { type: "run"; local?: StorageResult["entries"] }
  /** Runs a part of the runtime that few widgets need. */
  | { type: "load"; url: string }
  | Changed
  | Reply;

type Check<T> = (value: unknown) => value is T;
type Shapes = Record<string, Record<string, Check<unknown>>>;
type MessageOf<S extends Shapes> = {
  [Type in keyof S]: { type: Type } & {
    [Field in keyof S[Type]]: S[Type][Field] extends Check<infer T> ? T : never;
  };
}[keyof S];

const text =
  (maxChars: number) =>
  (value: unknown): value is string =>
    typeof value === "string" && value.length <= maxChars;
const json =
  (maxChars: number) =>
  (value: unknown): value is string => {
    try {
      return text(maxChars)(value) && JSON.parse(value) !== undefined;
    } catch {
      return false;
    }
  };
const oneOf =
  <const T>(...choices: T[]) =>
  (value: unknown): value is T =>
    choices.includes(value as T);
const count = (value: unknown): value is number =>
  Number.isSafeInteger(value) && (value as number) >= 0;
const flag = oneOf(true, false);
const errors = (value: unknown): value is string[] =>
  Array.isArray(value) &&
  value.length <= LIMITS.errorsPerReport &&
  [...value].every(text(LIMITS.errorChars));
const file = (value: unknown): value is Blob =>
  value instanceof Blob && value.size <= LIMITS.downloadBytes;

const webLink = (value: unknown): value is string =>
  text(LIMITS.linkChars)(value) && /^https?:\/\//i.test(value) && URL.canParse(value);

// Values travel as JSON text, whose size is known without walking what a widget built.
const FROM_WIDGET = {
  height: { height: count },
  phase: { phase: oneOf("markup", "script", "live") },
  errors: { errors },
  prompt: { text: text(LIMITS.widgetMessageChars) },
  data: { json: json(LIMITS.widgetMessageChars) },
  link: { url: webLink },
  download: { name: text(LIMITS.titleChars), file },
  library: { id: count, file: text(LIMITS.linkChars) },
  watch: {},
  query: { id: count, json: json(LIMITS.queryCallChars) },
  pictures: { json: text(LIMITS.downloadBytes) },
  storage: {
    id: count,
    op: oneOf("get", "set", "delete", "list", "entries"),
    scope: oneOf("personal", "shared", "local", "tally"),
    /** For `list`, the prefix. */
    key: text(LIMITS.storageKeyChars),
    json: text(LIMITS.storageValueBytes),
  },
};

export const RUNTIME_MESSAGES = { ...FROM_WIDGET, ran: { errors }, leaving: {} };

export const FRAME_MESSAGES = {
  ...FROM_WIDGET,
  /** `staged`: the report is that of a `replace`. */
  rendered: { errors, staged: flag },
  query: { ...FROM_WIDGET.query, staged: flag },
  stalled: { reason: oneOf("navigation", "flood") },
  pong: {},
  /** Answers `focused`: whether the user has just clicked, tapped or typed in the widget. */
  engagement: { engaged: flag },
};

/** From the runtime to the wrapper. Widget code can forge any of these. */
export type RuntimeMessage = MessageOf<typeof RUNTIME_MESSAGES>;
/** From the wrapper to the host. */
export type FrameMessage = MessageOf<typeof FRAME_MESSAGES>;
export type StorageRequest = Extract<FrameMessage, { type: "storage" }>;

/** A copy of `data` with only its known fields, or nothing if it is not one of `shapes`. */
export function readMessage<S extends Shapes>(shapes: S, data: unknown): MessageOf<S> | undefined {
  const given: Record<string, unknown> = Object(data);
  const { type } = given;
  if (typeof type !== "string" || !Object.hasOwn(shapes, type)) return undefined;
  const message: Record<string, unknown> = { type };
  for (const [field, check] of Object.entries(shapes[type] ?? {})) {
    if (!check(given[field])) return undefined;
    message[field] = given[field];
  }
  return message as MessageOf<S>;
}

/** Answers the message `id` with what `work` gives or throws. */
export async function replyTo(id: number, work: () => Promise<unknown>): Promise<Reply> {
  try {
    return { type: "reply", id, result: await work() };
  } catch (error) {
    return { type: "reply", id, error: error instanceof Error ? error.message : String(error) };
  }
}
