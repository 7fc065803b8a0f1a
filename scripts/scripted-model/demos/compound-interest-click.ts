import type { Demo } from "../demo.ts";
import { text } from "../reply.ts";

const RATE = /([\d.]+)%/;

function doubling(rate: number): string {
  if (!rate) return "At 0% it never does: only your deposits add to the balance.";
  const years = Math.log(2) / Math.log(1 + rate / 1200) / 12;
  return (
    `At ${rate}%, compounded monthly, money doubles in **${years.toFixed(1)} years** with no ` +
    `further deposits. For a quick estimate, divide 72 by the rate: ${(72 / rate).toFixed(1)}.`
  );
}

export default {
  fromWidget: "Compound interest",
  match: RATE,
  steps: [(question) => [text(doubling(Number(RATE.exec(question.text)?.[1])))]],
} satisfies Demo;
