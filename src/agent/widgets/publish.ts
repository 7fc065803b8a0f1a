import { newId } from "../../protocol/ids.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { TurnHost } from "../host.ts";
import { checkQueries } from "../queries/check.ts";
import { type Outcome, ToolError } from "../tool.ts";
import { hasSpentRepairs, review } from "./review.ts";

/** Short, because every delta repeats it. */
export function newCallId(): string {
  return newId(8);
}

export function checkCode(code: string): string {
  if (!code.trim()) throw new ToolError("The widget's code is empty.");
  if (Buffer.byteLength(code) > LIMITS.widgetBytes) {
    throw new ToolError(`A widget's code may be at most ${LIMITS.widgetBytes} bytes.`);
  }
  return code;
}

/** Ends a call by making its code the next version of the widget with this title. */
export async function publishVersion(
  host: TurnHost,
  { call, title, code }: { call: string; title: string; code: string },
): Promise<Outcome> {
  checkCode(code);
  if (hasSpentRepairs(host, host.widgets.find(title)?.id)) {
    throw new ToolError("This widget has had all its repairs. Tell the user what does not work.");
  }

  const queries = await checkQueries(code, host.files);
  const { publish, ...version } = await host.widgets.stage(title, code, queries);
  return {
    result: { text: `The user now sees ${JSON.stringify(title)}, version ${version.version}.` },
    apply() {
      publish();
      host.output.emit({ type: "widget_end", data: { id: call, status: "ready", ...version } });
    },
    review: () => review(host, { call, code, ...version }),
  };
}
