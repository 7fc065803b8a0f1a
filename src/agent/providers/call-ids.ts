import { newId } from "../../protocol/ids.ts";
import type { Item } from "../transcript.ts";

/** Mistral accepts no other length. */
const ID_LENGTH = 9;

/** Some endpoints give a call no id, or one that they used before, and then refuse it back. */
export function uniqueCallIds(transcript: readonly Item[]): (given?: string) => string {
  const used = new Set(transcript.flatMap((item) => (item.type === "call" ? item.id : [])));
  return (given) => {
    const id = given?.trim() && !used.has(given) ? given : newId(ID_LENGTH);
    used.add(id);
    return id;
  };
}
