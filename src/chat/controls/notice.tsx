import type { ComponentChildren } from "preact";
import { isVitrineError } from "../../protocol/errors.ts";
import { Icon } from "./icon.tsx";

interface Props {
  text: ComponentChildren;
  tone?: "quiet" | "danger";
  /** What the reader can do about it. */
  children?: ComponentChildren;
}

export function Notice({ text, tone = "quiet", children }: Props) {
  return (
    <div class={`notice ${tone}`} role={tone === "danger" ? "alert" : "status"}>
      {tone === "danger" && <Icon name="alert" />}
      <p>{text}</p>
      {children}
    </div>
  );
}

/** Why a request failed, in words for the reader. */
export function explain(error: unknown): string {
  return isVitrineError(error) ? error.message : "The server could not be reached. Try again.";
}
