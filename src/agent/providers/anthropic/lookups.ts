import { type Exchange, isCall, type Output } from "../../transcript.ts";

type Native = { type?: string; id?: string; tool_use_id?: string };

const nativeOf = (output: Output | undefined): Native =>
  output?.type === "native" ? (output.native as Native) : {};

const isThinking = (output: Output | undefined) => nativeOf(output).type?.endsWith("thinking");

/**
 * The API runs a search or a fetch in the next request if it paused first, or if the model also
 * called one of our tools. When the turn was stopped instead, the lookup will never have a result,
 * and the API refuses it. It is left out, the same way in every later request.
 */
export function withoutAbandonedLookups(exchanges: Exchange[]): Exchange[] {
  const outputs = exchanges.flatMap((exchange) =>
    exchange.type === "step" ? exchange.outputs : [],
  );
  const answered = new Set(outputs.map((output) => nativeOf(output).tool_use_id));
  const isAbandoned = (output: Output) =>
    nativeOf(output).type === "server_tool_use" && !answered.has(nativeOf(output).id);

  const kept = exchanges.slice(-1);
  for (const exchange of exchanges.slice(0, -1).reverse()) {
    if (exchange.type === "user") {
      kept.push(exchange);
      continue;
    }
    const outputs = exchange.outputs.filter((output) => !isAbandoned(output));
    const endsMessage = kept.at(-1)?.type === "user" || outputs.some(isCall);
    while (endsMessage && isThinking(outputs.at(-1))) outputs.pop();
    if (outputs.length > 0) kept.push({ ...exchange, outputs });
  }
  return kept.reverse();
}
