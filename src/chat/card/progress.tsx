import { useEffect, useState } from "preact/hooks";
import { type Card, readyCalls } from "./arrange.ts";

const MESSAGE_SECONDS = 3;

/** The loading messages in turn, resting on the last, and the time that building has taken. */
export function Progress({ messages }: { messages: string[] }) {
  const [seconds, setSeconds] = useState(0);
  useEffect(() => {
    const start = Date.now();
    const timer = setInterval(() => setSeconds(Math.round((Date.now() - start) / 1000)), 1000);
    return () => clearInterval(timer);
  }, []);
  const index = Math.min(Math.floor(seconds / MESSAGE_SECONDS), messages.length - 1);
  return (
    <div class="card-progress">
      <span role="status">{messages[index]}</span>
      <span role="timer">{seconds}s</span>
    </div>
  );
}

/** What to say while the model works on this card. */
export function progressMessages(card: Card, scripting: boolean): string[] | undefined {
  const last = card.calls.at(-1);
  if (readyCalls(card).at(-1)?.broken) return ["Repairing…"];
  if (last?.status !== "streaming") return undefined;
  if (card.widget) return ["Updating…"];
  if (scripting) return ["Making it interactive…"];
  return last.loadingMessages?.length ? last.loadingMessages : ["Building…"];
}
