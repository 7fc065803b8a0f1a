import type { ComponentChildren } from "preact";
import { useTitle } from "./title.ts";

/** A page with one thing to do, for someone who is not inside yet. */
export function Gate({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <main class="gate">
      <img src="/favicon.svg" alt="" width="36" height="36" />
      <h1 dir="auto">{title}</h1>
      {children}
    </main>
  );
}
