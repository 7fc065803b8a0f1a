import { conversationKey } from "../../client/device-store.ts";
import type { ChatContext } from "../context.ts";

type Heights = Record<string, number>;

/**
 * The height that a card last had on this device. The server knows only the first height that any
 * browser saw, and that one may have been a phone's, or from before the widget saved anything.
 */
export function rememberedHeight({ live, store }: ChatContext, card: string) {
  const key = conversationKey(live.state.id, `height/${card}`);
  // Layouts wrap differently at each width, up to the column's greatest.
  const width = () => Math.min(innerWidth, 1100);
  return {
    read: () => store.read<Heights>(key)?.[width()],
    write: (height: number) => store.write(key, { ...store.read<Heights>(key), [width()]: height }),
  };
}
